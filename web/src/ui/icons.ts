/* Line drawings on a 16 by 16 grid. */
const PATHS = {
    camera: "M2 5h3l1-2h4l1 2h3v8H2zM8 6.5a2.2 2.2 0 1 0 .01 0",
    clone: "M6 6h8v8H6zM3 10H2V2h8v1",
    close: "M4 4l8 8M12 4l-8 8",
    destroy: "M2.5 4h11M6 4V2h4v2M4 4l.7 10h6.6L12 4",
    pause: "M5.5 3v10M10.5 3v10",
    play: "M4.5 2.5v11L13 8z",
    plus: "M8 3v10M3 8h10",
    reset: "M3 6a5.4 5.4 0 1 1 0 4M2.5 2v4h4",
    save: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
    step: "M3 3v10l7-5zM13 3v10",
};

export type IconName = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: IconName): SVGElement {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", PATHS[name]);
    const svg = document.createElementNS(SVG, "svg");
    svg.setAttribute("viewBox", "0 0 16 16");
    svg.setAttribute("aria-hidden", "true");
    svg.append(path);
    return svg;
}
