/* What a machine is and how it is doing, in words. */
import { el, setText } from "../ui/dom";
import { label } from "../ui/format";
import type { Machine } from "../wire/api";
import type { Daemon } from "../wire/daemon";

const NOTICEABLE_LAG_MS = 500;

export class Status {
    readonly badge = el("span", { class: "state" });
    readonly subtitle = el("p", { class: "subtitle" });
    private readonly reason = el("span");
    readonly haltReason = el(
        "p",
        { class: "halt", role: "status", hidden: "" },
        el("b", {}, "Halted: "),
        this.reason,
    );

    constructor(private readonly daemon: Daemon) {}

    show(machine: Machine): void {
        const { state, reason, lag_ms } = machine;
        const slowed = state === "running" && lag_ms >= NOTICEABLE_LAG_MS;
        this.badge.dataset.state = state;
        this.badge.classList.toggle("slowed", slowed);
        this.badge.title = slowed
            ? "The daemon is overloaded. The guest's results are the same."
            : "";
        setText(this.badge, slowed ? "Running slowly" : label(state));
        this.haltReason.hidden = state !== "halted";
        setText(this.reason, reason ? `${reason}.` : "");
        setText(this.subtitle, this.describe(machine));
    }

    private describe(machine: Machine): string {
        const { id, model, video, program, drive, core } = machine;
        const usual = this.daemon.models.find(({ name }) => name === model);
        const parts = [
            id,
            usual?.title,
            video !== usual?.video && video.toUpperCase(),
            this.daemon.demoTitle(machine) ?? program?.name ?? drive?.disk,
            program?.ended && "ended",
            core !== "fast" && `${core} core`,
        ];
        return parts.filter(Boolean).join(" · ");
    }
}
