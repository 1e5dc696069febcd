/* A colour for each owner of a model's bus, the same in every instrument. */
import { el } from "../ui/dom";
import { label } from "../ui/format";
import type { Model } from "../wire/api";

export const IDLE = "idle";

/* Owners that play a like part on different models share a colour. */
const COLOURS: Record<string, string | undefined> = {
    cpu: "#1f8f82",
    fast: "#1f8f82",
    blitter: "#ee8a3f",
    shadow: "#ee8a3f",
    bitplane: "#4f86f0",
    sync: "#4f86f0",
    sprite: "#b78af7",
    slow: "#b78af7",
    copper: "#fff0a8",
    audio: "#f4729b",
    disk: "#a4d45e",
    refresh: "#8994a8",
    [IDLE]: "#1d2431",
};
const SPARE_COLOURS = ["#5fd4f0", "#f2c05c", "#c48ae0", "#7fd08a", "#6b7fd7", "#e6e9f0", "#b5784e"];

export interface Owner {
    name: string;
    label: string;
    colour: string;
}

export function spareColour(index: number): string {
    return SPARE_COLOURS[index % SPARE_COLOURS.length] ?? "";
}

export function ownersOf(model: Model): Owner[] {
    return model.owners.map((name, index) => ({
        name,
        label: label(name),
        colour: COLOURS[name] ?? spareColour(index),
    }));
}

export function swatch({ colour }: { colour: string }): HTMLElement {
    const element = el("i", { class: "swatch" });
    element.style.background = colour;
    return element;
}

/** The key to bars that are drawn against a deadline. Owners that share a colour share an entry. */
export function ownerLegend(models: Model[]): HTMLElement[] {
    const labels = new Map<string, Set<string>>();
    for (const owner of models.flatMap(ownersOf)) {
        labels.set(owner.colour, (labels.get(owner.colour) ?? new Set<string>()).add(owner.label));
    }
    const item = (mark: HTMLElement, text: string): HTMLElement =>
        el("li", { class: "toggle" }, mark, text);
    return [
        ...[...labels].map(([colour, all]) => item(swatch({ colour }), [...all].join(" / "))),
        item(el("i", { class: "deadline" }), "Time allowed"),
    ];
}

/** The colour as the R, G, B, A bytes of a canvas, on a little-endian host. */
export function pixelOf({ colour }: Owner): number {
    const rgb = parseInt(colour.slice(1), 16);
    return (0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16)) >>> 0;
}
