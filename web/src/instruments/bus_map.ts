/* The owner of every tick of a frame, line by line: on its own, and over the picture. */
import { el, toggle } from "../ui/dom";
import { paced } from "../ui/pace";
import type { Model } from "../wire/api";
import type { BusMap } from "../wire/decoder";
import { Bitmap } from "./bitmap";
import { BusProbe } from "./bus_probe";
import { IDLE, type Owner, ownersOf, pixelOf, swatch } from "./owners";
import type { Screen } from "./screen";

const CLEAR = 0;

export class BusMapView {
    readonly element: HTMLElement;
    private readonly map = new Bitmap("bus-map");
    private readonly overlay = new Bitmap("bus-overlay");
    private readonly probe: BusProbe;
    private readonly owners: Owner[];
    /** Each owner's pixel. Idle time and owners switched off in the legend are clear. */
    private readonly palette = new Uint32Array(256);
    private readonly repaint = paced(() => this.paint());
    private bus: BusMap | undefined;

    constructor(
        private readonly model: Model,
        private readonly screen: Screen,
    ) {
        this.owners = ownersOf(model);
        this.probe = new BusProbe(model, this.owners);
        this.probe.follow(this.map.canvas);
        this.probe.follow(this.overlay.canvas);
        const plot = el(
            "div",
            {
                class: "bus-plot",
                tabindex: "0",
                role: "application",
                "aria-label": `Bus map. The arrow keys choose a line and a ${model.unit}.`,
            },
            this.map.canvas,
            this.probe.crosshair,
        );
        this.probe.steerFrom(plot);
        const keys = this.owners.map((owner, index) => this.legendKey(owner, index));
        const legend = el(
            "div",
            { class: "legend", role: "group", "aria-label": "Legend" },
            ...keys,
        );
        const { cellText, element: details } = this.probe;
        this.element = el("div", { class: "bus" }, cellText, plot, legend, details);
    }

    show(bus: BusMap): void {
        this.bus = bus;
        this.repaint();
    }

    setOverlaid(overlaid: boolean): void {
        this.overlay.canvas.hidden = !overlaid;
        this.repaint();
    }

    private legendKey(owner: Owner, index: number): HTMLElement {
        if (owner.name === IDLE) {
            return el("span", { class: "toggle" }, swatch(owner), owner.label);
        }
        const input = el("input", { type: "checkbox", checked: "" });
        const apply = (): void => {
            this.palette[index] = input.checked ? pixelOf(owner) : CLEAR;
            this.repaint();
        };
        input.addEventListener("change", apply);
        apply();
        const key = toggle(owner.label, input);
        input.after(swatch(owner));
        return key;
    }

    private paint(): void {
        const { bus, palette } = this;
        if (!bus?.columns || !bus.lines) {
            return;
        }
        const { columns, lines, owners } = bus;
        const fill = (pixels: Uint32Array): void => {
            for (let i = 0; i < pixels.length; i++) {
                pixels[i] = palette[owners[i] ?? 0] ?? CLEAR;
            }
        };
        this.map.draw(columns, lines, fill);
        if (!this.overlay.canvas.hidden) {
            const { x, y, column_width } = this.model.bus_map;
            this.overlay.draw(columns, lines, fill);
            this.screen.cover(this.overlay.canvas, {
                x,
                y,
                width: columns * column_width,
                height: lines,
            });
        }
        this.probe.show(bus);
    }
}
