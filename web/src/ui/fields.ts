/* Labelled controls for forms. */
import { type Child, el, select } from "./dom";

export function field(label: string, control: Child): HTMLElement {
    return el("label", { class: "field" }, el("span", {}, label), control);
}

export function selectField(label: string, name: string, options: [string, string][]): HTMLElement {
    const list = select(options);
    list.name = name;
    return field(label, list);
}

/** Its range is left to the daemon, whose refusal says why. */
export function numberInput(value: number): HTMLInputElement {
    return el("input", { type: "number", value: String(value), required: "" });
}

export function numbersIn<Name extends string>(
    inputs: Record<Name, HTMLInputElement>,
): Record<Name, number> {
    const entries = Object.entries<HTMLInputElement>(inputs);
    const numbers = entries.map(([name, input]) => [name, input.valueAsNumber]);
    return Object.fromEntries(numbers) as Record<Name, number>;
}
