/* How the picture is shown. The choices live in the address, so a link or a reload keeps them. */
import { el, toggle } from "../ui/dom";
import { label } from "../ui/format";
import type { Area, Model } from "../wire/api";

export class DisplayOptions {
    readonly element = el("div", { class: "display-options" });
    private readonly query = new URLSearchParams(location.search);

    constructor(
        private readonly model: Model,
        private readonly changed: () => void,
    ) {
        if (model.views.length > 1) {
            const views = model.views.map((view) => this.viewChoice(view));
            const attributes = { class: "segmented", role: "radiogroup", "aria-label": "View" };
            this.element.append(el("div", attributes, ...views));
        }
        this.element.append(this.flag("border", "Border"), this.flag("overlay", "Bus overlay"));
    }

    get view(): string {
        const { views } = this.model;
        return views.find((view) => view === this.query.get("view")) ?? views[0] ?? "";
    }

    get area(): Area {
        return this.query.has("border") ? "full" : "window";
    }

    get overlay(): boolean {
        return this.query.has("overlay");
    }

    private viewChoice(view: string): HTMLElement {
        const input = el("input", { type: "radio", name: "view" });
        input.checked = view === this.view;
        input.addEventListener("change", () =>
            this.set("view", view !== this.model.views[0] && view),
        );
        return toggle(label(view), input);
    }

    private flag(key: string, text: string): HTMLElement {
        const input = el("input", { type: "checkbox" });
        input.checked = this.query.has(key);
        input.addEventListener("change", () => this.set(key, input.checked && "1"));
        return toggle(text, input);
    }

    private set(key: string, value: string | false): void {
        if (value) {
            this.query.set(key, value);
        } else {
            this.query.delete(key);
        }
        const address = new URL(location.href);
        address.search = this.query.toString();
        history.replaceState(null, "", address);
        this.changed();
    }
}
