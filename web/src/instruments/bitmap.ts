import { el } from "../ui/dom";

/** A canvas with one pixel for each of the source's; the style sheet does all the scaling. */
export class Bitmap {
    readonly canvas: HTMLCanvasElement;
    private image = new ImageData(1, 1);

    constructor(className: string) {
        this.canvas = el("canvas", { class: className, width: "1", height: "1" });
    }

    /** `fill` must set every pixel. */
    draw(width: number, height: number, fill: (pixels: Uint32Array) => void): void {
        if (width !== this.image.width || height !== this.image.height) {
            this.image = new ImageData(width, height);
            this.canvas.width = width;
            this.canvas.height = height;
        }
        fill(new Uint32Array(this.image.data.buffer));
        this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    }
}
