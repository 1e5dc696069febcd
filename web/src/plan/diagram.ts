/* A drawing to scale, in the pixels of what it shows, with dimension lines. */
import { svg } from "../ui/svg";
import type { Rect } from "../wire/api";

/* In the drawing's own units, which are about the page's pixels. */
const ROOM = { width: 340, height: 230 };
const BORDER = { x: 54, y: 36 };
const LINE_GAP = 10;
const TICK = 4;
const LETTER_WIDTH = 7;

type Side = "top" | "bottom" | "left" | "right";

export class Diagram {
    readonly element: SVGElement;
    private readonly scale: number;

    constructor(
        description: string,
        private readonly width: number,
        private readonly height: number,
    ) {
        this.scale = Math.min(ROOM.width / width, ROOM.height / height);
        const left = (this.scale * width - ROOM.width) / 2 - BORDER.x;
        const size = [ROOM.width + 2 * BORDER.x, this.scale * height + 2 * BORDER.y];
        const viewBox = [left, -BORDER.y, ...size].join(" ");
        const attributes = { class: "diagram", role: "img", "aria-label": description, viewBox };
        this.element = svg("svg", attributes);
    }

    /** `text` is left out where it would not fit. */
    box(kind: string, rect: Rect, text = ""): void {
        const { scale } = this;
        const [x, y] = [scale * rect.x, scale * rect.y];
        const [width, height] = [scale * rect.width, scale * rect.height];
        this.element.append(svg("rect", { class: kind, x, y, width, height }));
        if (text && text.length * LETTER_WIDTH <= width) {
            this.element.append(svg("text", { x: x + width / 2, y: y + height / 2 }, text));
        }
    }

    /** Marks a length along one side, outside the drawing. */
    measure(side: Side, from: number, length: number, text = String(length)): void {
        const across = side === "top" || side === "bottom";
        const outward = side === "top" || side === "left" ? -1 : 1;
        const edge = outward < 0 ? 0 : this.scale * (across ? this.height : this.width);
        const at = (along: number, out: number): [number, number] => {
            const [a, b] = [this.scale * along, edge + outward * (LINE_GAP + out)];
            return across ? [a, b] : [b, a];
        };
        const line = (start: number[], end: number[]): string => `M${start.join()}L${end.join()}`;
        const ticks = [from, from + length].map((end) => line(at(end, -TICK), at(end, TICK)));
        const d = line(at(from, 0), at(from + length, 0)) + ticks.join("");
        const [x, y] = at(from + length / 2, across ? 3 * TICK : 2 * TICK);
        this.element.append(svg("path", { d }), svg("text", { class: side, x, y }, text));
    }
}
