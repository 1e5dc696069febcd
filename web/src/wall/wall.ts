/* Every machine that the daemon has, oldest first. */
import type { Context, Page } from "../context";
import { button, el } from "../ui/dom";
import { Tile } from "./tile";

export class WallPage implements Page {
    readonly element: HTMLElement;
    readonly title = "Machines";
    private readonly grid = el("div", { class: "wall" });
    private readonly empty: HTMLElement;
    private readonly tiles = new Map<string, Tile>();

    constructor(private readonly context: Context) {
        this.empty = el(
            "div",
            { class: "empty" },
            el("h2", {}, "No machines yet"),
            el(
                "p",
                { class: "hint" },
                "Drop a disk or a program anywhere on this page, or start a demo.",
            ),
            button("Start a machine", () => context.offerNewMachine(), "plus"),
        );
        const heading = el("h1", { class: "unseen" }, this.title);
        this.element = el("div", {}, heading, this.grid, this.empty);
    }

    update(): void {
        const { machines } = this.context.daemon;
        for (const [id, tile] of this.tiles) {
            if (!machines.has(id)) {
                tile.close();
                this.tiles.delete(id);
            }
        }
        for (const [id, machine] of machines) {
            let tile = this.tiles.get(id);
            if (tile?.loads !== machine.loads) {
                const next = tile?.element.nextSibling ?? null;
                tile?.close();
                tile = new Tile(this.context, machine);
                this.tiles.set(id, tile);
                this.grid.insertBefore(tile.element, next);
            }
            tile.update(machine);
        }
        this.empty.hidden = machines.size > 0;
    }

    close(): void {
        for (const tile of this.tiles.values()) {
            tile.close();
        }
    }
}
