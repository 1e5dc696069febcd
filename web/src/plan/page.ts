/* The planners, side by side. */
import type { Context, Page } from "../context";
import { el } from "../ui/dom";
import { bobPlanner } from "./bob";
import { playfieldPlanner } from "./playfield";

export class PlanPage implements Page {
    readonly element: HTMLElement;
    readonly title = "Planner";

    constructor({ daemon: { rpc } }: Context) {
        const heading = el("h1", { class: "unseen" }, this.title);
        const planners = [bobPlanner(rpc), playfieldPlanner(rpc)];
        this.element = el("div", { class: "planners" }, heading, ...planners);
    }
}
