/* The figures that a guest keeps about itself, laid out from the demo's description alone. */
import { spareColour, swatch } from "../instruments/owners";
import { el, setText } from "../ui/dom";
import { count, percent, withUnit } from "../ui/format";
import { READABLE_MS, paced } from "../ui/pace";
import type { Reading, Values } from "../wire/api";

type Show = (values: Values) => void;

export class Readings {
    readonly element = el("div", { class: "readings" });
    private readonly shows: Show[] = [];
    private readonly repaint = paced(() => this.shows.forEach((f) => f(this.values)), READABLE_MS);
    private values: Values = {};

    constructor(readings: Reading[]) {
        const numbers = readings.filter(({ kind }) => kind === "number");
        const alone = numbers.filter(({ group }) => !group).map((reading) => this.figure(reading));
        if (alone.length > 0) {
            this.element.append(el("dl", { class: "counters" }, ...alone));
        }
        for (const title of new Set(numbers.map(({ group }) => group))) {
            if (title) {
                const parts = numbers.filter(({ group }) => group === title);
                this.element.append(this.group(title, parts));
            }
        }
    }

    show(values: Values): void {
        this.values = values;
        this.repaint();
    }

    private figure({ name, title, description, unit }: Reading): HTMLElement {
        const value = el("span", { "data-reading": name }, "–");
        this.shows.push((values) => setText(value, count(values[name] ?? 0)));
        const figure = el("dd", {}, value, " ", el("span", { class: "caption" }, unit ?? ""));
        return el("div", { title: description }, el("dt", {}, title), figure);
    }

    private group(title: string, parts: Reading[]): HTMLElement {
        const capacity = parts[0]?.capacity ?? 0;
        const unit = parts[0]?.unit;
        const sumOf = (values: Values): number =>
            parts.reduce((sum, { name }) => sum + (values[name] ?? 0), 0);
        const total = el("span", { class: "caption" });
        const bar = el("div", { class: "bar" });
        const rows = parts.map((part, index) =>
            this.part(part, spareColour(index), bar, (values) => capacity || sumOf(values)),
        );
        this.shows.push((values) => {
            const sum = sumOf(values);
            const limit = `${count(sum)} of ${withUnit(capacity, unit)}`;
            setText(total, capacity ? limit : withUnit(sum, unit));
            total.classList.toggle("alarm", capacity > 0 && sum > capacity);
        });
        return el(
            "div",
            { class: "budget", role: "group", "aria-label": title },
            el("p", { class: "whole" }, title, total),
            bar,
            el("ul", {}, ...rows),
        );
    }

    private part(
        { name, title, description }: Reading,
        colour: string,
        bar: HTMLElement,
        wholeOf: (values: Values) => number,
    ): HTMLElement {
        const segment = bar.appendChild(el("span", { title }));
        segment.style.background = colour;
        const amount = el("span", { class: "ticks", "data-reading": name });
        const share = el("span", { class: "share" });
        const heading = el("span", { class: "name" }, title);
        const row = el("li", { title: description }, swatch({ colour }), heading, amount, share);
        this.shows.push((values) => {
            const [value, whole] = [values[name] ?? 0, wholeOf(values)];
            segment.style.width = percent(Math.max(0, value), whole);
            row.classList.toggle("unused", value === 0);
            setText(amount, count(value));
            setText(share, percent(value, whole));
        });
        return row;
    }
}
