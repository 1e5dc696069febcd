/* The control for a demo's parameter, made from its schema. */
import { el, select } from "../ui/dom";
import { label } from "../ui/format";
import type { ParamSchema, Setting } from "../wire/api";

export interface Control {
    /** The first is the one that the label names. */
    inputs: [HTMLElement, ...HTMLElement[]];
    show(value: Setting): void;
}

type Change = (value: Setting) => void;

export function makeControl(name: string, schema: ParamSchema, change: Change): Control {
    switch (schema.type) {
        case "integer":
            return schema.enum
                ? listControl(schema.enum, change)
                : integerControl(name, schema.minimum, schema.maximum, change);
        case "boolean": {
            const box = el("input", { type: "checkbox" });
            box.addEventListener("change", () => change(box.checked));
            return { inputs: [box], show: (value) => (box.checked = value === true) };
        }
        case "string":
            return listControl(schema.enum, change);
    }
}

function listControl(values: Setting[], change: Change): Control {
    const list = select(values.map((value) => [String(value), String(value)]));
    list.addEventListener("change", () => change(values[list.selectedIndex] ?? list.value));
    return { inputs: [list], show: (value) => (list.value = String(value)) };
}

function integerControl(name: string, minimum: number, maximum: number, change: Change): Control {
    const limits = { min: String(minimum), max: String(maximum) };
    const field = el("input", { type: "number", ...limits });
    const slider = el("input", { type: "range", "aria-label": `${label(name)} slider`, ...limits });
    let typing = false;
    field.addEventListener("input", () => (typing = true));
    field.addEventListener("blur", () => (typing = false));
    field.addEventListener("change", () => {
        typing = false;
        change(field.valueAsNumber);
    });
    slider.addEventListener("input", () => {
        field.value = slider.value;
        change(slider.valueAsNumber);
    });
    const show = (value: Setting): void => {
        slider.value = String(value);
        if (!typing) {
            field.value = String(value);
        }
    };
    return { inputs: [field, slider], show };
}
