/* How the picture is shown. */
import { queryValue, setQueryValue } from "../ui/address";
import { el, segmented, toggle } from "../ui/dom";
import type { Area, Model } from "../wire/api";

export class DisplayOptions {
    readonly element = el("div", { class: "display-options" });

    constructor(
        private readonly model: Model,
        private readonly changed: () => void,
    ) {
        const { views } = model;
        if (views.length > 1) {
            const choose = (view: string): void => this.set("view", view !== views[0] && view);
            this.element.append(segmented("View", views, this.view, choose));
        }
        this.element.append(this.flag("border", "Border"), this.flag("overlay", "Bus overlay"));
    }

    get view(): string {
        const { views } = this.model;
        return views.find((view) => view === queryValue("view")) ?? views[0] ?? "";
    }

    get area(): Area {
        return queryValue("border") === null ? "window" : "full";
    }

    get overlay(): boolean {
        return queryValue("overlay") !== null;
    }

    private flag(key: string, text: string): HTMLElement {
        const input = el("input", { type: "checkbox" });
        input.checked = queryValue(key) !== null;
        input.addEventListener("change", () => this.set(key, input.checked && "1"));
        return toggle(text, input);
    }

    private set(key: string, value: string | false): void {
        setQueryValue(key, value);
        this.changed();
    }
}
