/* Controls for a demo's parameters, made from its schema. */
import { el, select } from "../ui/dom";
import { label } from "../ui/format";
import type { Demo, ParamSchema, Setting, Settings } from "../wire/api";

interface Control {
    /** The first is the one that the label names. */
    inputs: [HTMLElement, ...HTMLElement[]];
    show(value: Setting): void;
}

type Change = (value: Setting) => void;

export class ParamControls {
    readonly element = el("div", { class: "params" });
    private readonly controls = new Map<string, Control>();
    /** The user's changes that are not yet sent. A dragged slider makes them faster than replies. */
    private readonly queued = new Map<string, Setting>();
    private sending = false;
    private current: Settings = {};

    /** `send` never rejects; the values that it settles come back through show. */
    constructor(
        demo: Demo,
        private readonly send: (name: string, value: Setting) => Promise<void>,
    ) {
        for (const [name, schema] of Object.entries(demo.params.properties)) {
            const control = makeControl(name, schema, (value) => void this.change(name, value));
            this.controls.set(name, control);
            const id = `param-${name}`;
            control.inputs[0].id = id;
            control.inputs[0].setAttribute("aria-describedby", `${id}-help`);
            this.element.append(
                el(
                    "div",
                    { class: "param" },
                    el("label", { for: id }, label(name)),
                    el("div", { class: "param-inputs" }, ...control.inputs),
                    el("p", { class: "caption", id: `${id}-help` }, schema.description),
                ),
            );
        }
    }

    show(settings: Settings): void {
        this.current = settings;
        if (!this.sending) {
            for (const [name, value] of Object.entries(settings)) {
                this.controls.get(name)?.show(value);
            }
        }
    }

    private async change(name: string, value: Setting): Promise<void> {
        this.queued.set(name, value);
        if (this.sending) {
            return;
        }
        this.sending = true;
        for (const entry of this.queued) {
            this.queued.delete(entry[0]);
            await this.send(...entry);
        }
        this.sending = false;
        this.show(this.current); /* Takes back whatever was refused. */
    }
}

function makeControl(name: string, schema: ParamSchema, change: Change): Control {
    switch (schema.type) {
        case "integer":
            return integerControl(name, schema.minimum, schema.maximum, change);
        case "boolean": {
            const box = el("input", { type: "checkbox" });
            box.addEventListener("change", () => change(box.checked));
            return { inputs: [box], show: (value) => (box.checked = value === true) };
        }
        case "string": {
            const list = select(schema.enum.map((choice) => [choice, choice]));
            list.addEventListener("change", () => change(list.value));
            return { inputs: [list], show: (value) => (list.value = String(value)) };
        }
    }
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
