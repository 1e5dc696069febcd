// The jitter buffer, between a daemon and a sound card that are both simulated.
import assert from "node:assert/strict";
import { test } from "node:test";
import { noise } from "../e2e/fixtures.mjs";
import { importSource } from "./source.mjs";

const { SoundBuffer } = await importSource("sound/buffer.ts");

const [RATE, PACKET, BLOCK] = [48_000, 960, 128];
const [PITCH, SWING, OFFSET] = [110, 0.4, 0.5];
// The tone never nears zero, so any cut is a step of 0.1 at least. Its own steps are up to 0.006.
const LARGEST_STEP = 0.012;

function packet(start) {
  const samples = new Int16Array(2 * PACKET);
  for (let i = 0; i < PACKET; i++) {
    samples[2 * i] =
      0x8000 * (OFFSET + SWING * Math.sin((2 * Math.PI * PITCH * (start + i)) / RATE));
    samples[2 * i + 1] = -samples[2 * i];
  }
  return { rate: RATE, start, samples };
}

// Packets every 20 ms by a clock that is `drift` fast, each up to `jitter` seconds late.
function steady(seconds, { drift = 0, jitter = 0, seed = 1 } = {}) {
  const delays = noise(seconds * 50, seed);
  return Array.from(delays, (delay, index) => ({
    at: (index * PACKET) / RATE / (1 + drift) + (jitter * delay) / 255,
    start: index * PACKET,
  }));
}

// Plays the arrivals in order, and measures what comes out. One without a `start` is a mute.
function listen(arrivals, outputRate = RATE) {
  const buffer = new SoundBuffer(outputRate);
  const [left, right] = [new Float32Array(BLOCK), new Float32Array(BLOCK)];
  const heard = { step: 0, starts: [], stops: [], rises: [], longestWait: 0 };
  const end = arrivals.at(-1).at + 1;
  for (let count = 0, next = 0, last = 0; count < end * outputRate;) {
    for (; arrivals[next]?.at <= count / outputRate; next++) {
      if (arrivals[next].start === undefined) buffer.discard();
      else buffer.push(packet(arrivals[next].start));
    }
    buffer.pull(left, right);
    heard.longestWait = Math.max(heard.longestWait, buffer.level);
    assert.equal(left[0] + right[0], 0);
    for (const value of left) {
      const now = count++ / outputRate;
      heard.step = Math.max(heard.step, Math.abs(value - last));
      if (value && !last) heard.starts.push(now);
      if (last && !value) heard.stops.push(now);
      if (last < OFFSET && value >= OFFSET) heard.rises.push(now);
      last = value;
    }
  }
  assert.ok(heard.step < LARGEST_STEP, `a step of ${heard.step}`);
  assert.equal(heard.stops.length, heard.starts.length, "it does not end in silence");
  return heard;
}

test("jitter and either clock's drift neither break the sound nor pile it up", () => {
  for (const [drift, outputRate] of [
    [0.003, 48_000],
    [-0.003, 44_100],
  ]) {
    const { starts, rises, longestWait } = listen(steady(50, { drift, jitter: 0.02 }), outputRate);
    assert.equal(starts.length, 1);
    assert.ok(longestWait < 0.15, `${longestWait} s waited`);
    const pitch = 1000 / (rises.at(-10) - rises.at(-1010));
    assert.ok(Math.abs(pitch / PITCH - 1 - drift) < 0.0005, `${pitch} Hz`);
  }
});

test("a link that keeps stalling gets a longer buffer, and then plays on", () => {
  const arrivals = steady(10).map(({ at, start }) => ({
    at: Math.max(at, Math.floor(at) + 0.15),
    start,
  }));
  const { starts } = listen(arrivals.slice(10));
  assert.ok(starts.length > 1 && starts.at(-1) < 6, `it started at ${starts}`);
});

test("a pause fades out and in, and loses next to nothing", () => {
  const arrivals = steady(2).map(({ at, start }) => ({ at: at < 1 ? at : at + 1, start }));
  const { starts, stops } = listen(arrivals);
  assert.equal(starts.length, 2);
  assert.ok(Math.abs(stops[0] - starts[0] + stops[1] - starts[1] - 2) < 0.005);
});

test("a mute is quick", () => {
  const { stops } = listen([...steady(1), { at: 1 }]);
  assert.ok(stops[0] > 1 && stops[0] < 1.01, `silent at ${stops}`);
});

test("a backlog is skipped", () => {
  const arrivals = steady(5).map(({ at, start }) => ({ at: at > 1 && at < 3 ? 3 : at, start }));
  assert.ok(listen(arrivals).stops.at(-1) < 5.2);
});

test("no mix of stalls, gaps, resets and mutes makes a click", () => {
  for (let seed = 1; seed <= 8; seed++) {
    const dice = noise(300, 100 + seed);
    let shift = 0;
    const arrivals = steady(6, { jitter: 0.06, seed }).map(({ at, start }, index) => {
      if (dice[index] < 6) shift = 77 * index - start;
      if (dice[index] > 252) return { at };
      return { at: at + (dice[index] % 64 === 9 ? 0.4 : 0), start: start + shift };
    });
    assert.ok(listen(arrivals).starts.length > 3);
  }
});
