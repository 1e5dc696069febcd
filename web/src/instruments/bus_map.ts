/* The owner of every tick of a frame, line by line: on its own, and over the picture. */
import { el, toggle } from "../ui/dom";
import { READABLE_MS, paced } from "../ui/pace";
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
    private readonly plot: HTMLElement;
    private readonly probe: BusProbe;
    private readonly owners: Owner[];
    /** Each owner's pixel. Idle time and owners switched off in the legend are clear. */
    private readonly palette = new Uint32Array(256);
    /* The overlay keeps up with the picture. The map would only flicker at that rate. */
    private readonly repaintMap = paced(() => this.paintMap(), READABLE_MS);
    private readonly repaintOverlay = paced(() => this.paintOverlay());
    private bus: BusMap | undefined;
    /** Interlaced frames differ by a line, which must not shake the page. */
    private mostLines = 0;

    constructor(
        private readonly model: Model,
        private readonly screen: Screen,
    ) {
        this.owners = ownersOf(model);
        this.probe = new BusProbe(model, this.owners);
        this.probe.follow(this.map.canvas);
        this.probe.follow(this.overlay.canvas);
        this.plot = el(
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
        this.probe.steerFrom(this.plot);
        const keys = this.owners.map((owner, index) => this.legendKey(owner, index));
        const legend = el(
            "div",
            { class: "legend", role: "group", "aria-label": "Legend" },
            ...keys,
        );
        const { cellText, element: details } = this.probe;
        this.element = el("div", { class: "bus" }, cellText, this.plot, legend, details);
    }

    show(bus: BusMap): void {
        if (bus.columns > 0 && bus.lines > 0) {
            this.bus = bus;
            this.repaint();
        }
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

    private repaint(): void {
        this.repaintMap();
        if (!this.overlay.canvas.hidden) {
            this.repaintOverlay();
        }
    }

    private paintMap(): void {
        if (this.bus) {
            this.mostLines = Math.max(this.mostLines, this.bus.lines);
            this.plot.style.setProperty("--columns", String(this.bus.columns));
            this.plot.style.setProperty("--lines", String(this.mostLines));
            this.draw(this.map, this.bus);
            this.probe.show(this.bus);
        }
    }

    private paintOverlay(): void {
        if (this.bus) {
            const { x, y, column_width } = this.model.bus_map;
            const rect = { x, y, width: this.bus.columns * column_width, height: this.bus.lines };
            this.draw(this.overlay, this.bus);
            this.screen.cover(this.overlay.canvas, rect);
        }
    }

    private draw(bitmap: Bitmap, { columns, lines, owners }: BusMap): void {
        const { palette } = this;
        bitmap.draw(columns, lines, (pixels) => {
            for (let i = 0; i < pixels.length; i++) {
                pixels[i] = palette[owners[i] ?? 0] ?? CLEAR;
            }
        });
    }
}
