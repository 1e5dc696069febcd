import type { Model, Stats } from "../wire/api";

/** Five or six seconds. */
export const RECORDED_FRAMES = 300;

/** The statistics of recent frames, less any that the stream skipped. */
export class Recording {
    samples: Stats[] = [];

    constructor(private readonly model: Model) {}

    add(stats: Stats): void {
        const last = this.samples.at(-1) ?? stats;
        const wasReset = stats.frame < last.frame || (stats.updates ?? 0) < (last.updates ?? 0);
        const kept = ({ frame, total }: Stats): boolean =>
            total > 0 && frame < stats.frame && frame > stats.frame - RECORDED_FRAMES;
        this.samples = wasReset ? [] : this.samples.filter(kept);
        this.samples.push(stats);
    }

    /** Pictures a second of guest time, counted from the guest's first. Null if not known yet. */
    pictureRate(): number | null {
        const first = this.samples.find(({ updates }) => updates);
        const last = this.samples.at(-1);
        if (!first?.updates || !last?.updates || first === last) {
            return null;
        }
        const seconds = ((last.frame - first.frame) * last.total) / this.model.ticks_per_second;
        return (last.updates - first.updates) / seconds;
    }
}
