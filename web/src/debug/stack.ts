/* The call stack. The chosen frame is the one whose source and variables the page shows. */
import { baseName } from "../inspect/source";
import { el, panel } from "../ui/dom";
import type { Result } from "../wire/api";

export type StackFrame = Result<"debug.stack">["frames"][number];

export class StackPanel {
    private readonly list = el("div", { class: "code stack" });
    readonly element = panel("Call stack", this.list);
    private frames: StackFrame[] = [];
    /** Counted from the innermost. */
    depth = 0;

    constructor(private readonly changed: () => void) {}

    /** The chosen frame, and then its callers. */
    get chosen(): StackFrame[] {
        return this.frames.slice(this.depth);
    }

    show(frames: StackFrame[]): void {
        if (JSON.stringify(frames) === JSON.stringify(this.frames)) {
            return;
        }
        this.frames = frames;
        this.depth = 0;
        this.list.replaceChildren(...frames.map((frame, depth) => this.rowOf(frame, depth)));
    }

    private rowOf(
        { function: name, file, line, inlined, interrupted }: StackFrame,
        depth: number,
    ): Node {
        const input = el("input", { type: "radio", name: "Call stack" });
        input.checked = depth === this.depth;
        input.addEventListener("change", () => {
            this.depth = depth;
            this.changed();
        });
        const notes = [
            file && `${baseName(file)}:${line ?? ""}`,
            inlined && "inlined",
            interrupted && "interrupted",
        ];
        const note = el("span", { class: "label" }, notes.filter(Boolean).join(", "));
        return el("label", {}, input, el("span", {}, name), note);
    }
}
