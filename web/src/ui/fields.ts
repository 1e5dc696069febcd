/* Forms, and labelled controls for them. */
import type { Model } from "../wire/api";
import { type Child, button, el, select } from "./dom";
import { failure } from "./format";

/** Closes its dialog once `submit` has worked. A refusal is shown, and what was entered stays. */
export function submittingForm(
    dialog: HTMLDialogElement,
    content: Child[],
    action: string,
    submit: (form: FormData) => Promise<void>,
): HTMLFormElement {
    const problem = el("p", { class: "problem", role: "alert" });
    const start = el("button", { class: "primary" }, "Start");
    const cancel = button("Cancel", () => dialog.close());
    const form = el("form", {}, ...content, problem, el("footer", {}, cancel, start));
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        problem.textContent = "";
        start.disabled = true;
        submit(new FormData(form)).then(
            () => dialog.close(),
            (error: unknown) => {
                problem.textContent = failure(action, error);
                start.disabled = false;
                start.focus();
            },
        );
    });
    return form;
}

export function field(label: string, control: Child): HTMLElement {
    return el("label", { class: "field" }, el("span", {}, label), control);
}

export function selectField(label: string, name: string, options: [string, string][]): HTMLElement {
    const list = select(options);
    list.name = name;
    return field(label, list);
}

/** With `untold`, the first choice is to name no model. */
export function modelField(models: Model[], chosen?: string, untold?: string): HTMLElement {
    const options = models.map(({ name, title }): [string, string] => [name, title]);
    const list = select(untold ? [["", untold], ...options] : options);
    list.name = "model";
    list.value = chosen ?? list.value;
    return field("Model", list);
}

export function addressField(required: boolean): HTMLElement {
    const placeholder = required ? "Hexadecimal, as $10000" : "For a raw binary, as $10000";
    const input = el("input", { type: "text", name: "load_address", placeholder });
    input.required = required;
    return field("Load address", input);
}

/** Bare digits are hexadecimal, as addresses are in these machines' manuals. */
export function addressIn(form: FormData): string | undefined {
    const text = (form.get("load_address") as string | null)?.trim() ?? "";
    return text ? text.replace(/^[\da-f]+$/i, "$$$&") : undefined;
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
