/* A sweep's row in milliseconds for one picture, so that any two can share a scale. */
import { IDLE } from "../instruments/owners";
import type { Model, SweepRow } from "../wire/api";

export interface Cost {
    /** Of one owner's bus time. */
    of(owner: string): number;
    /** Of every owner's. */
    busy: number;
    /** From one picture to the next. */
    period: number;
    /** The frames that a picture may take. */
    budget: number;
}

export function costOf(row: SweepRow, model: Model): Cost {
    const ms = (ticks: number): number => (1000 * ticks) / model.ticks_per_second;
    const frames = row.frames / Math.max(1, row.updates);
    const of = (owner: string): number => ms(frames * (row.used[owner] ?? 0));
    const period = ms(frames * row.total);
    return { of, busy: period - of(IDLE), period, budget: ms(row.frames_per_picture * row.total) };
}
