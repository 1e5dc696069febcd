/* Machines side by side, under their budgets on one scale. The address names them. */
import { type Context, type Page, comparePath } from "../context";
import { el, setText, toggle } from "../ui/dom";
import { READABLE_MS, paced } from "../ui/pace";
import type { Machine } from "../wire/api";
import { Column } from "./column";
import { Timelines } from "./timelines";

const FEWEST = 2;
const MOST = 4;

export class ComparePage implements Page {
    readonly element: HTMLElement;
    readonly title = "Compare";
    private readonly picker = el("div", { class: "picker", role: "group" });
    private readonly boxes = new Map<string, HTMLInputElement>();
    private readonly advice = el("p", { class: "hint", role: "status" });
    private readonly timelines = new Timelines();
    private readonly grid = el("div", { class: "compared" });
    private readonly columns = new Map<string, Column>();
    private readonly repaint = paced(() => this.paint(), READABLE_MS);
    /** Ids or names. */
    private wanted = new URLSearchParams(location.search).getAll("machine");

    constructor(private readonly context: Context) {
        this.picker.ariaLabel = "Machines to compare";
        this.element = el(
            "div",
            { class: "column" },
            el("header", { class: "page-heading" }, el("h1", {}, this.title), this.picker),
            this.advice,
            this.timelines.element,
            this.grid,
        );
        if (this.wanted.length === 0) {
            this.want([...context.daemon.machines.keys()].slice(0, MOST));
        }
    }

    update(): void {
        const { daemon } = this.context;
        const found = new Set(this.wanted.flatMap((wanted) => daemon.find(wanted) ?? []));
        const machines = [...found].slice(0, MOST);
        this.updateColumns(machines);
        this.updatePicker();
        this.advise(found.size);
        this.paint();
    }

    close(): void {
        for (const column of this.columns.values()) {
            column.close();
        }
    }

    private want(ids: string[]): void {
        this.wanted = ids;
        history.replaceState(null, "", comparePath(ids));
    }

    private include(id: string, included: boolean): void {
        const others = [...this.columns.keys()].filter((other) => other !== id);
        this.want(included ? [...others, id] : others);
        this.update();
    }

    private updateColumns(machines: Machine[]): void {
        for (const [id, column] of this.columns) {
            if (!machines.some((machine) => machine.id === id)) {
                column.close();
                this.columns.delete(id);
            }
        }
        for (const machine of machines) {
            const known = this.columns.get(machine.id);
            const column = known?.tile.loads === machine.loads ? known : this.makeColumn(machine);
            column.update(machine, machines, machines.length < MOST);
        }
    }

    /** It takes the place of any that the machine had before it was loaded anew. */
    private makeColumn(machine: Machine): Column {
        const old = this.columns.get(machine.id);
        const next = old?.element.nextSibling ?? null;
        old?.close();
        const column = new Column(this.context, machine, {
            measured: this.repaint,
            copied: ({ id }) => this.element.isConnected && this.include(id, true),
        });
        this.columns.set(machine.id, column);
        this.grid.insertBefore(column.element, next);
        return column;
    }

    private updatePicker(): void {
        const { machines } = this.context.daemon;
        for (const [id, box] of this.boxes) {
            if (!machines.has(id)) {
                box.parentElement?.remove();
                this.boxes.delete(id);
            }
        }
        for (const { id, name } of machines.values()) {
            const box = this.boxes.get(id) ?? this.addBox(id, name);
            box.checked = this.columns.has(id);
            box.disabled = !box.checked && this.columns.size === MOST;
        }
    }

    private addBox(id: string, name: string): HTMLInputElement {
        const box = el("input", { type: "checkbox" });
        box.addEventListener("change", () => this.include(id, box.checked));
        this.boxes.set(id, box);
        this.picker.append(toggle(name, box));
        return box;
    }

    private advise(found: number): void {
        const { daemon } = this.context;
        const sentences = this.wanted
            .filter((wanted) => !daemon.find(wanted))
            .map((wanted) => `There is no machine “${wanted}”.`);
        if (found < FEWEST) {
            sentences.push("Choose two to four machines, start a new one, or copy one.");
        } else if (found > MOST) {
            sentences.push("Only the first four are shown.");
        }
        setText(this.advice, sentences.join(" "));
        this.advice.hidden = sentences.length === 0;
    }

    private paint(): void {
        this.timelines.show([...this.columns.values()].map((column) => column.entrant));
    }
}
