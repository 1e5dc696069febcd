import type { Page } from "../context";
import { el } from "../ui/dom";

/** Stands in for a machine that the address names and the daemon does not have. */
export class MissingPage implements Page {
    readonly element: HTMLElement;
    readonly title = "No such machine";

    constructor(wanted: string) {
        this.element = el(
            "div",
            { class: "empty" },
            el("h1", {}, `There is no machine “${wanted}”`),
            el("p", { class: "hint" }, "It may have been destroyed, or the daemon restarted."),
            el("a", { href: "/" }, "See all machines"),
        );
    }
}
