/* Who held the bus in one frame: a bar, and the figures beneath it. */
import { el, setText } from "../ui/dom";
import { count, percent } from "../ui/format";
import type { Model, Stats } from "../wire/api";
import { type Owner, ownersOf, swatch } from "./owners";

class Share {
    readonly segment = el("span");
    readonly row: HTMLElement;
    private readonly ticks = el("span", { class: "ticks" });
    private readonly share = el("span", { class: "share" });

    constructor(private readonly owner: Owner) {
        this.segment.style.background = owner.colour;
        const name = el("span", { class: "name" }, owner.label);
        const attributes = { "data-owner": owner.name };
        this.row = el("li", attributes, swatch(owner), name, this.ticks, this.share);
    }

    show({ used, total }: Stats): void {
        const ticks = used[this.owner.name] ?? 0;
        this.segment.style.flexGrow = String(ticks);
        this.row.classList.toggle("unused", ticks === 0);
        setText(this.ticks, count(ticks));
        setText(this.share, percent(ticks, total));
    }
}

export class Budget {
    readonly element: HTMLElement;
    private readonly shares: Share[];

    constructor(model: Model) {
        this.shares = ownersOf(model).map((owner) => new Share(owner));
        const segments = this.shares.map(({ segment }) => segment);
        const rows = this.shares.map(({ row }) => row);
        this.element = el(
            "div",
            { class: "budget" },
            el("div", { class: "bar" }, ...segments),
            el("ul", { "aria-label": `Bus ${model.unit}s by owner` }, ...rows),
        );
    }

    show(stats: Stats): void {
        for (const share of this.shares) {
            share.show(stats);
        }
    }
}
