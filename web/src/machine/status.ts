/* What a machine is and how it is doing, in words. */
import { el, setText } from "../ui/dom";
import { label } from "../ui/format";
import type { Machine } from "../wire/api";
import type { Daemon } from "../wire/daemon";

const NOTICEABLE_LAG_MS = 500;

export function subtitle(daemon: Daemon, machine: Machine): HTMLElement {
    const parts = [
        machine.id,
        daemon.modelOf(machine).title,
        daemon.demoTitle(machine),
        machine.core === "fast" ? null : `${machine.core} core`,
    ];
    return el("p", { class: "subtitle" }, parts.filter(Boolean).join(" · "));
}

export class Status {
    readonly badge = el("span", { class: "state" });
    readonly haltReason = el("p", { class: "halt", role: "status", hidden: "" });

    show({ state, reason, lag_ms }: Machine): void {
        const slowed = state === "running" && lag_ms >= NOTICEABLE_LAG_MS;
        this.badge.dataset.state = state;
        this.badge.classList.toggle("slowed", slowed);
        this.badge.title = slowed
            ? "The daemon is overloaded. The guest's results are the same."
            : "";
        setText(this.badge, slowed ? "Running slowly" : label(state));
        this.haltReason.hidden = state !== "halted";
        setText(this.haltReason, reason ? `Halted: ${reason}.` : "");
    }
}
