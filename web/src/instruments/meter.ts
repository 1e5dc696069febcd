/* The instruments that a machine's statistics drive, kept in step at a readable rate. */
import { el, setText } from "../ui/dom";
import { count, counted, percent } from "../ui/format";
import { READABLE_MS, paced } from "../ui/pace";
import type { Model, Stats } from "../wire/api";
import { Budget } from "./budget";
import { Counters } from "./counters";
import { History } from "./history";
import { Recording } from "./recording";

export class Meter {
    readonly counters = new Counters();
    readonly budget: Budget;
    readonly history: History;
    /** Says which frame the budget is of, and what the guest marked in it. */
    readonly caption = el("p", { class: "caption frame-notes" });
    private readonly recording: Recording;
    private readonly repaint = paced(() => this.paint(), READABLE_MS);
    private pointedAt: Stats | undefined;

    constructor(
        private readonly model: Model,
        compact: boolean,
    ) {
        this.recording = new Recording(model);
        this.budget = new Budget(model);
        this.history = new History(model, {
            compact,
            pointed: (stats) => {
                this.pointedAt = stats;
                this.paintBudget();
            },
        });
    }

    show(stats: Stats): void {
        this.recording.add(stats);
        this.repaint();
    }

    close(): void {
        this.recording.samples = [];
        this.history.close();
    }

    private paint(): void {
        const latest = this.recording.samples.at(-1);
        if (latest) {
            this.counters.show(latest, this.recording.pictureRate());
            this.history.show(this.recording.samples);
            this.paintBudget();
        }
    }

    private paintBudget(): void {
        const stats = this.pointedAt ?? this.recording.samples.at(-1);
        if (stats) {
            this.budget.show(stats);
            setText(this.caption, describe(stats, this.model.unit));
        }
    }
}

function describe(stats: Stats, unit: string): string {
    const { frame, total, zones, frames_per_picture: allowed } = stats;
    if (frame === 0) {
        return "No frame has finished yet.";
    }
    const size = `Frame ${count(frame)}: ${count(total)} ${unit}s.`;
    if (allowed === null) {
        return `${size} The guest marks no pictures.`;
    }
    const marked = Object.entries(zones ?? {})
        .filter(([zone]) => zone !== "0")
        .map(([zone, ticks]) => `Zone\u00a0${zone}:\u00a0${percent(ticks, total)}`);
    return `${size} A picture may take ${counted(allowed, "frame")}.\n${marked.join(" · ")}`;
}
