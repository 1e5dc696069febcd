/* The margins and the spacing of a bob that erases itself. */
import { type Child, el, toggle } from "../ui/dom";
import { field, numberInput, numbersIn } from "../ui/fields";
import { count, counted, label } from "../ui/format";
import type { BobParams, BobPlan } from "../wire/api";
import type { Connection } from "../wire/connection";
import { Diagram } from "./diagram";
import { figures, key, planner } from "./planner";

export function bobPlanner(rpc: Connection): HTMLElement {
    const size = { width: numberInput(32), height: numberInput(32) };
    const speed = {
        left: numberInput(1),
        right: numberInput(2),
        up: numberInput(3),
        down: numberInput(2),
    };
    const doubleBuffer = el("input", { type: "checkbox" });
    return planner({
        title: "Bob",
        about:
            "A bob that is only copied must erase its own last image, with a blank margin behind " +
            "each way that it moves. Speeds are the most pixels it moves in a picture.",
        fields: [
            field("Width", size.width),
            field("Height", size.height),
            toggle("Double buffer", doubleBuffer),
            ...Object.entries(speed).map(([way, input]) => field(`Speed ${way}`, input)),
        ],
        plan: async () => {
            const bob = {
                ...numbersIn(size),
                speed: numbersIn(speed),
                double_buffer: doubleBuffer.checked,
            };
            return layOut(bob, await rpc.call("plan.bob", bob));
        },
    });
}

function layOut(bob: BobParams, plan: BobPlan): Child[] {
    const { margins, art, spacing, blit } = plan;
    const sides = (["left", "right", "top", "bottom"] as const).map((side): [string, string] => [
        `${label(side)} margin`,
        count(margins[side]),
    ]);
    return [
        draw(bob, plan),
        key([
            ["art", "Art"],
            ["margin", "Blank margin"],
            ["spare", "Blank word for shifting"],
            ["neighbour", "The nearest neighbours' art"],
        ]),
        figures("The bob", [
            ["Art", `${art.width} × ${art.height}`, "What the margins leave"],
            ...sides,
            ["Spacing across", count(spacing.x), "From origin to origin"],
            ["Spacing down", count(spacing.y), "Keeping either one is enough"],
        ]),
        figures("The blit", [
            ["Area", `${blit.width} × ${blit.height}`, `${counted(blit.words, "word")} a row`],
            ["Bus slots", count(plan.slots_per_plane), "For each bitplane"],
        ]),
    ];
}

function draw({ width, height }: BobParams, { margins, art, spacing, blit }: BobPlan): SVGElement {
    const description = `A bob's ${art.width} by ${art.height} art, its margins and two neighbours`;
    const diagram = new Diagram(
        description,
        Math.max(blit.width, spacing.x + width),
        Math.max(height, spacing.y + height),
    );
    const artAt = { x: margins.left, y: margins.top, ...art };
    diagram.box("spare", { x: width, y: 0, width: blit.width - width, height });
    diagram.box("margin", { x: 0, y: 0, width, height });
    diagram.box("art", artAt, `${art.width} × ${art.height}`);
    for (const [x, y] of [
        [spacing.x, 0],
        [0, spacing.y],
    ] as const) {
        diagram.box("outline", { x, y, width, height });
        diagram.box("neighbour", { ...art, x: x + artAt.x, y: y + artAt.y });
    }
    diagram.measure("top", 0, spacing.x, `Spacing ${spacing.x}`);
    diagram.measure("left", 0, spacing.y);
    diagram.measure("bottom", 0, width, `Width ${width}`);
    diagram.measure("right", 0, height);
    return diagram.element;
}
