/*
 * Between the daemon's packets, which come in bursts by its clock, and the sound card, which takes
 * samples evenly by another.
 *
 * The buffer plays slightly fast while it holds more than its target, and slow while it holds less.
 * It never cuts: it fades out before the end of what it has, or before it skips, and fades in again.
 */
import type { SoundPacket } from "../wire/decoder";

/* In seconds. */
const FADE = 0.008;
const FIRST_TARGET = 0.08;
const TARGET_STEP = 0.03;
const LONGEST_TARGET = 0.26;
/** Sound that resumes this soon after the buffer ran dry was late, not paused. */
const LATE = 0.25;
/** So much more than the target is skipped, as playing it off would take too long. */
const BACKLOG = 0.15;
const AVERAGE_OVER = 1;
const CORRECT_OVER = 8;

/** Of the speed: under a tenth of a semitone. */
const LARGEST_CORRECTION = 0.005;
const CAPACITY = 1 << 16;
/** Interpolation reads this far ahead. */
const REACH = 2;
const FULL_SCALE = 0x8000;

export class SoundBuffer {
    /** Left and right in turn. Positions count pairs, and never wrap. */
    private readonly ring = new Int16Array(2 * CAPACITY);
    private written = 0;
    private position = 0;
    /** The positions ahead where a sample does not follow from the one before. */
    private breaks: number[] = [];
    /** What lies before this position is no longer wanted. */
    private discarded = 0;
    private nextSample: number | undefined;
    private rate: number;
    private target = FIRST_TARGET;
    private average = 0;
    private gain = 0;
    private playing = false;
    private dryFor = Infinity;

    constructor(private readonly outputRate: number) {
        this.rate = outputRate;
    }

    /** The seconds of sound that wait to be played. */
    get level(): number {
        return (this.written - this.position) / this.rate;
    }

    push({ rate, start, samples }: SoundPacket): void {
        const pairs = samples.length / 2;
        if (this.written + pairs - this.position > CAPACITY - REACH) {
            this.discard(); /* Nothing is taking the sound. */
            return;
        }
        if (start !== this.nextSample || rate !== this.rate) {
            this.breaks.push(this.written);
        } else if (this.dryFor < LATE) {
            this.target = Math.min(this.target + TARGET_STEP, LONGEST_TARGET);
        }
        samples.forEach((sample, index) => {
            this.ring[(2 * this.written + index) % this.ring.length] = sample;
        });
        this.written += pairs;
        this.nextSample = start + pairs;
        this.rate = rate;
        this.dryFor = Infinity;
    }

    /** Fades out at once, and forgets what waits. */
    discard(): void {
        this.discarded = this.written;
        this.nextSample = undefined;
    }

    /** Fills both channels of a short block. */
    pull(left: Float32Array, right: Float32Array): void {
        const seconds = left.length / this.outputRate;
        left.fill(0);
        right.fill(0);
        this.dryFor += seconds;
        if (!this.playing) {
            this.startIfFull();
        }
        if (this.playing) {
            this.average += ((this.level - this.average) * seconds) / AVERAGE_OVER;
            this.play(left, right);
        }
    }

    private startIfFull(): void {
        this.position = Math.max(this.position, this.discarded);
        if (this.level > this.target + TARGET_STEP) {
            this.position = this.written - Math.ceil(this.target * this.rate);
        }
        this.breaks = this.breaks.filter((place) => place > this.position);
        this.playing = this.level >= this.target;
        this.average = this.target;
    }

    private play(left: Float32Array, right: Float32Array): void {
        const correction = clamp((this.average - this.target) / CORRECT_OVER, LARGEST_CORRECTION);
        const stride = ((1 + correction) * this.rate) / this.outputRate;
        const slope = 1 / (FADE * this.outputRate);
        const end = this.breaks[0] ?? this.written;
        const skipping = this.position < this.discarded || this.level > this.target + BACKLOG;
        for (let index = 0; index < left.length; index++) {
            const remaining = (end - REACH - this.position) / stride;
            const wanted = skipping ? 0 : Math.min(1, remaining * slope);
            this.gain = Math.max(0, Math.min(wanted, this.gain + slope), this.gain - 2 * slope);
            if (this.gain === 0) {
                this.stop(skipping ? this.position : end);
                return;
            }
            left[index] = this.gain * this.interpolate(0);
            right[index] = this.gain * this.interpolate(1);
            this.position += stride;
        }
    }

    private stop(position: number): void {
        this.playing = false;
        this.position = position;
        this.dryFor = position === this.written ? 0 : Infinity;
    }

    /** By Catmull and Rom's spline. A straight line would dull the treble as the phase drifts. */
    private interpolate(channel: number): number {
        const whole = Math.floor(this.position);
        const t = this.position - whole;
        const a = this.sample(whole - 1, channel);
        const b = this.sample(whole, channel);
        const c = this.sample(whole + 1, channel);
        const d = this.sample(whole + 2, channel);
        const bend = 2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a);
        return (b + (t * (c - a + t * bend)) / 2) / FULL_SCALE;
    }

    private sample(position: number, channel: number): number {
        return this.ring[2 * (position % CAPACITY) + channel] ?? 0;
    }
}

function clamp(value: number, limit: number): number {
    return Math.max(-limit, Math.min(value, limit));
}
