/* What a guest says is wrong, in its description's words, for as long as it says so. */
import { el, prose } from "../ui/dom";
import { icon } from "../ui/icons";
import type { Reading, Values } from "../wire/api";

/** One that comes and goes from frame to frame stays this long, so that it can be read. */
const LINGER_FRAMES = 50;

export class Warnings {
    readonly element = el("div", { class: "warnings", role: "status" });
    /** The same in brief, for where there is no room for the words. */
    readonly mark = el("span", { class: "warning-mark", role: "img", hidden: "" }, icon("warning"));
    private readonly raisedAt = new Map<Reading, number>();
    private warnings: Reading[] = [];
    private latest: [frame: number, values: Values] = [0, {}];

    describe(readings: Reading[]): void {
        this.warnings = readings.filter(({ kind }) => kind === "warning");
        this.show(...this.latest);
    }

    show(frame: number, values: Values): void {
        this.latest = [frame, values];
        const holding = this.warnings.filter((warning) => {
            if (values[warning.name]) {
                this.raisedAt.set(warning, frame);
            }
            const age = frame - (this.raisedAt.get(warning) ?? -Infinity);
            if (age < 0) {
                this.raisedAt.delete(warning); /* The machine was reset. */
            }
            return age >= 0 && age < LINGER_FRAMES;
        });
        const text = holding.map(({ title, description }) => `${title}: ${description}`).join("\n");
        if (text !== this.mark.title) {
            this.mark.title = this.mark.ariaLabel = text;
            this.mark.hidden = holding.length === 0;
            this.element.replaceChildren(...holding.map(inWords));
        }
    }
}

function inWords({ title, description }: Reading): HTMLElement {
    return el("p", { class: "warning" }, el("b", {}, title), " ", ...prose(description));
}
