/* A frame's headline figures. */
import { el, setText } from "../ui/dom";
import { count, percent } from "../ui/format";
import type { Stats } from "../wire/api";
import { IDLE } from "./owners";

const UNKNOWN = "–";

export class Counters {
    readonly element = el("dl", { class: "counters" });
    private readonly busy = this.add("Bus busy", "The part of the frame in which it had an owner");
    private readonly rate = this.add("Pictures/s", "In the guest's time, over recent frames");
    private readonly pictures = this.add("Pictures", "Marked as finished by the guest since reset");
    private readonly overruns = this.add("Overruns", "Pictures finished late since reset");
    private readonly frame = this.add("Frame", "Frames finished since reset");

    show({ frame, total, used, updates, overruns }: Stats, pictureRate: number | null): void {
        setText(this.busy, percent(total - (used[IDLE] ?? 0), total));
        setText(this.rate, pictureRate?.toFixed(1) ?? UNKNOWN);
        setText(this.pictures, updates === null ? UNKNOWN : count(updates));
        setText(this.overruns, overruns === null ? UNKNOWN : count(overruns));
        this.overruns.classList.toggle("alarm", Boolean(overruns));
        setText(this.frame, count(frame));
    }

    private add(name: string, meaning: string): HTMLElement {
        const value = el("dd", { "data-counter": name }, UNKNOWN);
        this.element.append(el("div", { title: meaning }, el("dt", {}, name), value));
        return value;
    }
}
