/* Details of one cell of the bus map, chosen by pointer or arrow keys. */
import { el, setText } from "../ui/dom";
import { label, position } from "../ui/format";
import type { Model, Point } from "../wire/api";
import type { BusMap } from "../wire/decoder";
import type { Owner } from "./owners";

/** The loupe shows this many ticks on each side of the chosen one. */
const LOUPE_REACH = 22;
const LONG_STRIDE = 10;
const ARROWS: Record<string, Point | undefined> = {
    ArrowLeft: { x: -1, y: 0 },
    ArrowRight: { x: 1, y: 0 },
    ArrowUp: { x: 0, y: -1 },
    ArrowDown: { x: 0, y: 1 },
};

export class BusProbe {
    readonly element: HTMLElement;
    readonly crosshair = el("div", { class: "crosshair", hidden: "" });
    private readonly loupe = Array.from({ length: 2 * LOUPE_REACH + 1 }, () => el("span"));
    readonly cellText = el("p", { class: "probe-cell" });
    private readonly lineText = el("p", { class: "caption probe-line" });
    private bus: BusMap | undefined;
    private cell: Point | undefined;

    constructor(
        private readonly model: Model,
        private readonly owners: Owner[],
    ) {
        this.loupe[LOUPE_REACH]?.classList.add("chosen");
        const loupe = el("div", { class: "loupe" }, ...this.loupe);
        this.element = el("div", { class: "probe" }, loupe, this.lineText);
        this.paint();
    }

    show(bus: BusMap): void {
        this.bus = bus;
        if (this.cell) {
            this.choose(this.cell);
        }
    }

    /** `canvas` holds the whole map. */
    follow(canvas: HTMLCanvasElement): void {
        const point = ({ clientX, clientY }: PointerEvent): void => {
            const box = canvas.getBoundingClientRect();
            this.choose({
                x: Math.floor(((clientX - box.x) / box.width) * canvas.width),
                y: Math.floor(((clientY - box.y) / box.height) * canvas.height),
            });
        };
        canvas.addEventListener("pointermove", point);
        canvas.addEventListener("pointerdown", point);
    }

    steerFrom(element: HTMLElement): void {
        element.addEventListener("keydown", (event) => {
            const arrow = ARROWS[event.key];
            if (arrow && !event.altKey && !event.metaKey) {
                event.preventDefault();
                const stride = event.shiftKey ? LONG_STRIDE : 1;
                const { x, y } = this.cell ?? { x: 0, y: 0 };
                this.choose({ x: x + arrow.x * stride, y: y + arrow.y * stride });
            }
        });
    }

    private choose({ x, y }: Point): void {
        if (this.bus) {
            this.cell = { x: clamp(x, this.bus.columns - 1), y: clamp(y, this.bus.lines - 1) };
            this.paint();
        }
    }

    private paint(): void {
        const { bus, cell, owners } = this;
        const { unit, bus_map } = this.model;
        if (!bus || !cell) {
            setText(this.cellText, `Lines run down, ${unit}s across.`);
            setText(this.lineText, "Point at the map, or focus it and use the arrow keys.");
            return;
        }
        const line = bus.owners.subarray(cell.y * bus.columns, (cell.y + 1) * bus.columns);
        const ownerAt = (column: number): Owner | undefined => owners[line[column] ?? -1];
        this.loupe.forEach((tick, i) => {
            tick.style.background = ownerAt(cell.x + i - LOUPE_REACH)?.colour ?? "none";
        });
        this.crosshair.hidden = false;
        this.crosshair.style.setProperty("--x", String((cell.x + 0.5) / bus.columns));
        this.crosshair.style.setProperty("--y", String((cell.y + 0.5) / bus.lines));
        const place = `Line ${position(bus_map.y + cell.y)}, ${unit} ${position(cell.x)}`;
        setText(this.cellText, `${place}: ${ownerAt(cell.x)?.label ?? ""}`);
        const totals = owners.flatMap((owner, index) => {
            const ticks = line.filter((held) => held === index).length;
            return ticks ? [`${owner.label}\u00a0${ticks}`] : [];
        });
        setText(this.lineText, `${label(unit)}s in this line: ${totals.join(" · ")}`);
    }
}

function clamp(value: number, highest: number): number {
    return Math.max(0, Math.min(value, highest));
}
