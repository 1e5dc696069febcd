/*
 * The user's mouse as the machine's, while the picture has the pointer locked.
 *
 * A click on the picture does not take the pointer: many programs end at the left button.
 */
import type { Context } from "../context";
import { button } from "../ui/dom";
import { paced } from "../ui/pace";

/** In the order of MouseEvent.button. */
const BUTTONS = ["left", "middle", "right"];
/** A tap on a touchpad is shorter than a frame, and a guest that looks once a frame would miss it. */
const SHORTEST_PRESS_MS = 50;

export class Mouse {
    readonly button = button("Use mouse", () => this.capture(), "mouse");
    private readonly held = new Map<string, { since: number }>();
    private readonly sendSoon = paced(() => this.sendMotion());
    private dx = 0;
    private dy = 0;

    constructor(
        private readonly context: Context,
        private readonly machine: string,
        private readonly target: HTMLElement,
        signal: AbortSignal,
    ) {
        this.button.hidden = !("requestPointerLock" in target);
        const listen = (type: `mouse${"move" | "down" | "up"}`, act: (e: MouseEvent) => void): void =>
            target.addEventListener(type, (event) => this.captured && act(event), { signal });
        listen("mousemove", (event) => this.move(event));
        listen("mousedown", (event) => this.press(BUTTONS[event.button]));
        listen("mouseup", (event) => this.release(BUTTONS[event.button]));
        target.addEventListener("contextmenu", (event) => this.captured && event.preventDefault());
        document.addEventListener("pointerlockchange", () => this.captured || this.free(), {
            signal,
        });
    }

    get captured(): boolean {
        return document.pointerLockElement === this.target;
    }

    /** Gives the pointer back, and lets go of the buttons. */
    free(): void {
        if (this.captured) {
            document.exitPointerLock();
        }
        if (this.held.size > 0) {
            this.held.clear();
            this.send();
        }
    }

    private capture(): Promise<void> {
        this.target.focus();
        /* Not every browser returns a promise. */
        const locked = Promise.resolve(this.target.requestPointerLock());
        return this.context.attempt("take the mouse", locked);
    }

    private move({ movementX, movementY }: MouseEvent): void {
        this.dx += movementX;
        this.dy += movementY;
        this.sendSoon();
    }

    private press(name: string | undefined): void {
        if (name) {
            this.held.set(name, { since: performance.now() });
            this.send();
        }
    }

    private release(name = ""): void {
        const press = this.held.get(name);
        const lift = (): void => {
            if (this.held.get(name) === press) {
                this.held.delete(name);
                this.send();
            }
        };
        if (press) {
            setTimeout(lift, press.since + SHORTEST_PRESS_MS - performance.now());
        }
    }

    private sendMotion(): void {
        if (Math.trunc(this.dx) || Math.trunc(this.dy)) {
            this.send();
        }
    }

    private send(): void {
        const [dx, dy] = [Math.trunc(this.dx), Math.trunc(this.dy)];
        this.dx -= dx;
        this.dy -= dy;
        const buttons = Object.fromEntries([...this.held.keys()].map((name) => [name, true]));
        this.context.daemon.rpc.notify("input.mouse", { machine: this.machine, dx, dy, ...buttons });
    }
}
