/* Line drawings on a 16 by 16 grid. */
import { svg } from "./svg";

const PATHS = {
    camera: "M2 5h3l1-2h4l1 2h3v8H2zM8 6.5a2.2 2.2 0 1 0 .01 0",
    clone: "M6 6h8v8H6zM3 10H2V2h8v1",
    close: "M4 4l8 8M12 4l-8 8",
    compare: "M2 3h5v10H2zM9 3h5v10H9z",
    destroy: "M2.5 4h11M6 4V2h4v2M4 4l.7 10h6.6L12 4",
    eject: "M8 3l5 6.5H3zM3 13h10",
    mouse: "M4 6a4 4 0 0 1 8 0v4a4 4 0 0 1-8 0zM8 2v4.5",
    muted: "M1.5 6h2.5l3.5-3v10L4 10H1.5zM10.5 6l4 4M14.5 6l-4 4",
    open: "M2 13V3h4l1.5 2H14v8z",
    pause: "M5.5 3v10M10.5 3v10",
    play: "M4.5 2.5v11L13 8z",
    plus: "M8 3v10M3 8h10",
    record: "M8 4a4 4 0 1 0 .01 0",
    reset: "M3 6a5.4 5.4 0 1 1 0 4M2.5 2v4h4",
    save: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
    sound: "M1.5 6h2.5l3.5-3v10L4 10H1.5zM10.3 6a3 3 0 0 1 0 4M12.5 3.8a6 6 0 0 1 0 8.4",
    warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.6v.01",
    step: "M3 3v10l7-5zM13 3v10",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
    const attributes = { viewBox: "0 0 16 16", "aria-hidden": "true" };
    return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
