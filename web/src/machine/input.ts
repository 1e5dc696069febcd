/*
 * The keyboard and gamepads as a machine's joystick and keyboard.
 *
 * Keys count only while the picture has the focus. Tab is never taken, so it always leads out.
 */
import { el } from "../ui/dom";
import type { Joystick, Model } from "../wire/api";
import type { Connection } from "../wire/connection";

type Switch = keyof Joystick;

interface Binding {
    key: string;
    /** In the standard gamepad layout. */
    buttons: number[];
    stick?: { axis: number; sign: number };
    symbol: string;
}

const BINDINGS: Record<Switch, Binding> = {
    left: { key: "ArrowLeft", buttons: [14], stick: { axis: 0, sign: -1 }, symbol: "←" },
    up: { key: "ArrowUp", buttons: [12], stick: { axis: 1, sign: -1 }, symbol: "↑" },
    down: { key: "ArrowDown", buttons: [13], stick: { axis: 1, sign: 1 }, symbol: "↓" },
    right: { key: "ArrowRight", buttons: [15], stick: { axis: 0, sign: 1 }, symbol: "→" },
    fire: { key: "Space", buttons: [0, 1, 2, 3], symbol: "Space" },
};
const SWITCHES = Object.keys(BINDINGS) as Switch[];
const STICK_THRESHOLD = 0.5;
const BROWSER_KEYS = /^(Tab|F\d+|)$/;

export class Input {
    /** Explains the keys, and lights those of the joystick that are held. */
    readonly element: HTMLElement;
    private readonly lamps = new Map(SWITCHES.map((s) => [s, el("kbd", {}, BINDINGS[s].symbol)]));
    private readonly keys = new Set<string>();
    private readonly lifetime = new AbortController();
    private held: Switch[] = [];
    private padPoll = 0;

    constructor(
        private readonly rpc: Connection,
        private readonly machine: string,
        private readonly model: Model,
        target: HTMLElement,
    ) {
        const typing = model.has_keyboard ? " and type" : "";
        const hint = `Click the picture to steer${typing}; Tab leaves it. A gamepad works too.`;
        this.element = el("p", { class: "input-hint caption" }, ...this.lamps.values(), hint);
        target.tabIndex = 0;
        target.setAttribute("role", "application");
        target.ariaLabel = "Picture. Keys go to the machine; Tab leaves.";

        const options = { signal: this.lifetime.signal };
        target.addEventListener("keydown", (event) => this.keyDown(event), options);
        target.addEventListener("keyup", (event) => this.keyUp(event), options);
        target.addEventListener("blur", () => this.releaseKeys(), options);
        addEventListener("pagehide", () => this.releaseKeys(), options);
        addEventListener("gamepadconnected", () => this.pollPads(), options);
        document.addEventListener("visibilitychange", () => this.sendJoystick(), options);
        this.pollPads();
    }

    close(): void {
        this.lifetime.abort();
        cancelAnimationFrame(this.padPoll);
        this.releaseKeys();
    }

    private keyDown(event: KeyboardEvent): void {
        const { code } = event;
        const steers = SWITCHES.some((name) => BINDINGS[name].key === code);
        if (BROWSER_KEYS.test(code) || !(steers || this.model.has_keyboard)) {
            return;
        }
        if (!event.ctrlKey && !event.metaKey) {
            event.preventDefault();
        }
        this.setKey(code, true);
    }

    private keyUp({ code, key }: KeyboardEvent): void {
        if (key === "Meta") {
            this.releaseKeys(); /* macOS reports no releases while Command is down. */
        } else {
            this.setKey(code, false);
        }
    }

    private releaseKeys(): void {
        for (const code of this.keys) {
            this.setKey(code, false);
        }
        this.sendJoystick();
    }

    private setKey(code: string, down: boolean): void {
        if (this.keys.has(code) === down) {
            return;
        }
        if (down) {
            this.keys.add(code);
        } else {
            this.keys.delete(code);
        }
        if (this.model.has_keyboard) {
            /* No reply is asked for: a key that the model lacks just does nothing. */
            this.rpc.notify("input.key", { machine: this.machine, code, down });
        }
        this.sendJoystick();
    }

    /** Browsers have no event for a gamepad's movements. */
    private pollPads(): void {
        cancelAnimationFrame(this.padPoll);
        this.sendJoystick();
        if (gamepads().length > 0) {
            this.padPoll = requestAnimationFrame(() => this.pollPads());
        }
    }

    /** Only changes are sent, so that an idle viewer leaves another client's joystick alone. */
    private sendJoystick(): void {
        const pads = document.hidden || this.lifetime.signal.aborted ? [] : gamepads();
        const held = SWITCHES.filter((name) => {
            const binding = BINDINGS[name];
            return this.keys.has(binding.key) || pads.some((pad) => padHolds(pad, binding));
        });
        if (held.join() === this.held.join()) {
            return;
        }
        this.held = held;
        const switches = Object.fromEntries(held.map((name) => [name, true]));
        this.rpc.notify("input.joystick", { machine: this.machine, ...switches });
        this.lamps.forEach((lamp, name) => lamp.classList.toggle("held", held.includes(name)));
    }
}

/** Some browsers offer gamepads only to pages from localhost or over HTTPS. */
function gamepads(): Gamepad[] {
    const pads = (navigator as Partial<Navigator>).getGamepads?.() ?? [];
    return pads.filter((pad) => pad !== null);
}

function padHolds(pad: Gamepad, { buttons, stick }: Binding): boolean {
    const tilt = stick ? (pad.axes[stick.axis] ?? 0) * stick.sign : 0;
    return tilt > STICK_THRESHOLD || buttons.some((index) => pad.buttons[index]?.pressed);
}
