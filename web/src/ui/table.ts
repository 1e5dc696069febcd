/* A table that scrolls within its panel. */
import { type Child, el } from "./dom";
import { count } from "./format";

const MOST_ROWS = 500;

export type Column<Row> = [title: string, cell: (row: Row) => Child | number];

/** With `choose`, each row's first cell is a button. */
export function table<Row>(
    rows: Row[],
    columns: Column<Row>[],
    choose?: (row: Row) => unknown,
): HTMLElement {
    const cell = (row: Row, [, make]: Column<Row>, index: number): HTMLElement => {
        const content = make(row);
        if (typeof content === "number") {
            return el("td", { class: "number" }, count(content));
        }
        return el("td", {}, choose && index === 0 ? link(content, () => choose(row)) : content);
    };
    const [first] = rows;
    const head = columns.map(([title, make]) =>
        el(
            "th",
            first !== undefined && typeof make(first) === "number" ? { class: "number" } : {},
            title,
        ),
    );
    const body = rows
        .slice(0, MOST_ROWS)
        .map((row) => el("tr", {}, ...columns.map((column, index) => cell(row, column, index))));
    const rest = rows.length > MOST_ROWS ? `And ${count(rows.length - MOST_ROWS)} more.` : "";
    const whole = el("table", {}, el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...body));
    return el(
        "div",
        { class: "scrolled" },
        first === undefined ? el("p", { class: "caption" }, "None.") : whole,
        rest,
    );
}

/** A button that looks like a link. */
export function link(content: Child, act: () => unknown): HTMLElement {
    const element = el("button", { type: "button", class: "link" }, content);
    element.addEventListener("click", act);
    return element;
}
