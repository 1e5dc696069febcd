/* The dialog that starts a machine. After a refusal it stays open with everything as entered. */
import { type Context, machinePath } from "../context";
import { button, el, toggle } from "../ui/dom";
import { field, selectField } from "../ui/fields";
import { failure } from "../ui/format";
import type { CreateParams, Model } from "../wire/api";
import { readFile } from "../wire/files";

const MEMORY_FIELDS = { chip_kb: "Chip RAM", slow_kb: "Slow RAM", fast_kb: "Fast RAM" };

/** Something to start a machine from. */
interface Source {
    title: string;
    detail: string;
    params: CreateParams;
    /** Shown and sent only while this source is chosen. */
    fields: HTMLElement[];
}

export class CreateDialog {
    readonly element = el("dialog", { class: "create", "aria-label": "New machine" });

    constructor(private readonly context: Context) {}

    open(): void {
        const sources = this.sources();
        let chosen = sources[0];
        const sourceFields = el("div", { class: "fields" });
        const choices = sources.map((source) => {
            const radio = el("input", { type: "radio", name: "source" });
            radio.checked = source === chosen;
            radio.addEventListener("change", () => {
                chosen = source;
                sourceFields.replaceChildren(...source.fields);
            });
            const detail = el("span", { class: "caption" }, source.detail);
            return el("label", { class: "choice" }, radio, el("b", {}, source.title), detail);
        });
        const problem = el("p", { class: "problem", role: "alert" });
        const submit = el("button", { class: "primary" }, "Start");
        const form = el(
            "form",
            {},
            el("h2", {}, "New machine"),
            el(
                "div",
                { class: "choices", role: "radiogroup", "aria-label": "Start from" },
                ...choices,
            ),
            sourceFields,
            ...commonFields(),
            problem,
            el(
                "footer",
                {},
                button("Cancel", () => this.element.close()),
                submit,
            ),
        );
        form.addEventListener("submit", (event) => {
            event.preventDefault();
            problem.textContent = "";
            submit.disabled = true;
            this.create(chosen?.params, new FormData(form)).catch((error: unknown) => {
                problem.textContent = failure("start the machine", error);
                submit.disabled = false;
                submit.focus();
            });
        });
        this.element.replaceChildren(form);
        this.element.showModal();
    }

    private sources(): Source[] {
        const { demos, models } = this.context.daemon;
        const titleOf = (name?: string): string => models.find((m) => m.name === name)?.title ?? "";
        return [
            ...demos.map((demo) => ({
                title: demo.title,
                detail: `Demo on the ${titleOf(demo.models[0])}`,
                params: { demo: demo.name },
                fields: [],
            })),
            ...models.map((model) => ({
                title: model.title,
                detail: "Bare, on Playfield's own boot ROM",
                params: { model: model.name },
                fields: [],
            })),
            {
                title: "Your ROM",
                detail: "An image from your computer",
                params: {},
                fields: [fileField("ROM file", "rom", true), modelField(models)],
            },
            {
                title: "Your snapshot",
                detail: "A machine saved earlier",
                params: {},
                fields: [
                    fileField("Snapshot file", "snapshot", true),
                    fileField("Its ROM, if that was your own", "rom", false),
                ],
            },
        ];
    }

    private async create(base: CreateParams | undefined, form: FormData): Promise<void> {
        const params = { ...(await formParams(form)), ...base };
        const { id } = await this.context.daemon.rpc.call("machine.create", params);
        this.element.close();
        this.context.navigate(machinePath(id));
    }
}

function fileField(label: string, name: string, required: boolean): HTMLElement {
    const input = el("input", { type: "file", name });
    input.required = required;
    return field(label, input);
}

function modelField(models: Model[]): HTMLElement {
    return selectField(
        "Model",
        "model",
        models.map(({ name, title }) => [name, title]),
    );
}

function commonFields(): HTMLElement[] {
    const name = el("input", {
        type: "text",
        name: "name",
        placeholder: "Optional",
        autocomplete: "off",
    });
    const memory = Object.entries(MEMORY_FIELDS).map(([key, label]) =>
        field(`${label}, KiB`, el("input", { type: "number", name: key, placeholder: "Default" })),
    );
    const core = selectField("Core", "core", [
        ["fast", "Fast"],
        ["reference", "Reference"],
    ]);
    const paused = toggle("Start paused", el("input", { type: "checkbox", name: "paused" }));
    const more = el("div", { class: "fields narrow" }, ...memory, core);
    return [
        el("div", { class: "fields" }, field("Name", name), paused),
        el("details", {}, el("summary", {}, "Memory and core"), more),
    ];
}

/** The form's names are those of machine.create. Empty fields are left to the daemon's defaults. */
async function formParams(form: FormData): Promise<CreateParams> {
    const params: CreateParams = { paused: form.has("paused") };
    const text = (key: string): string => (form.get(key) as string | null)?.trim() ?? "";
    for (const key of ["name", "model", "core"] as const) {
        params[key] = text(key) || undefined;
    }
    for (const key of Object.keys(MEMORY_FIELDS) as (keyof typeof MEMORY_FIELDS)[]) {
        params[key] = text(key) ? Number(text(key)) : undefined;
    }
    for (const key of ["rom", "snapshot"] as const) {
        const file = form.get(key);
        params[key] = file instanceof File && file.name ? await readFile(file) : undefined;
    }
    return params;
}
