/* Runs on the browser's audio thread, and is served as /worklet.js. */
import { SoundBuffer } from "./buffer";
import { type Order, PROCESSOR } from "./orders";

/* TypeScript has no library for this scope. */
declare const sampleRate: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: new () => unknown): void;

const RECORDED_CHUNK = 2048;
const LOUDEST = 0x7fff;

class Player extends AudioWorkletProcessor {
    private readonly buffer = new SoundBuffer(sampleRate);
    private readonly chunk = new Int16Array(RECORDED_CHUNK);
    private filled = 0;
    private recording = false;

    constructor() {
        super();
        this.port.onmessage = ({ data }: MessageEvent<Order>) => this.obey(data);
    }

    process(_inputs: unknown, [[left, right]]: [[Float32Array, Float32Array]]): boolean {
        this.buffer.pull(left, right);
        for (let index = 0; this.recording && index < left.length; index++) {
            this.record(left[index] ?? 0);
            this.record(right[index] ?? 0);
        }
        return true;
    }

    private obey(order: Order): void {
        switch (order.do) {
            case "play":
                this.buffer.push(order.packet);
                break;
            case "hush":
                this.buffer.discard();
                break;
            case "record":
                this.recording = order.on;
                this.filled = 0;
                break;
        }
    }

    private record(value: number): void {
        this.chunk[this.filled++] = Math.round(LOUDEST * Math.max(-1, Math.min(value, 1)));
        if (this.filled === this.chunk.length) {
            this.port.postMessage(this.chunk);
            this.filled = 0;
        }
    }
}

registerProcessor(PROCESSOR, Player);
