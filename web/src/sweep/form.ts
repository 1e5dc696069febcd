/* What to sweep: a demo, one of its whole-number parameters, a range, and the other settings. */
import { CHIP_KB, conflictIn, defaultsOf } from "../machine/conflicts";
import { ParamControls } from "../machine/params";
import { el, select } from "../ui/dom";
import { field, numberInput } from "../ui/fields";
import { label } from "../ui/format";
import type { Demo, Settings, SweepParams } from "../wire/api";

const FRAMES = 50;

export class SweepForm {
    readonly element: HTMLFormElement;
    private readonly demoList: HTMLSelectElement;
    private readonly paramList = el("select", { required: "" });
    private readonly from = numberInput(0);
    private readonly to = numberInput(0);
    private readonly frames = numberInput(FRAMES);
    private readonly chipKb = el("input", { type: "number", placeholder: "Default" });
    private readonly others = el("div");
    private controls: ParamControls | undefined;
    private settings: Settings = {};

    constructor(
        private readonly demos: Demo[],
        actions: HTMLElement,
    ) {
        this.demoList = select(demos.map(({ name, title }) => [name, title]));
        this.demoList.addEventListener("change", () => this.chooseDemo({}));
        this.paramList.addEventListener("change", () => this.chooseParam());
        this.element = el(
            "form",
            { class: "column" },
            el("div", { class: "fields" }, field("Demo", this.demoList), field("Parameter", this.paramList)),
            el(
                "div",
                { class: "fields narrow" },
                field("From", this.from),
                field("To", this.to),
                field("Frames for each", this.frames),
                field("Chip RAM, KiB", this.chipKb),
            ),
            actions,
            this.others,
        );
        this.chooseDemo({});
    }

    get request(): SweepParams {
        const param = this.paramList.value;
        const others = Object.entries(this.settings).filter(([name]) => name !== param);
        const chip_kb = this.chipKb.value ? this.chipKb.valueAsNumber : undefined;
        return {
            create: { demo: this.demoList.value, params: Object.fromEntries(others), chip_kb },
            param,
            from: this.from.valueAsNumber,
            to: this.to.valueAsNumber,
            frames: this.frames.valueAsNumber,
        };
    }

    /** Takes what it can of an earlier request, or of a machine's settings. */
    fill({ create, param, from, to, frames }: Partial<SweepParams>): void {
        if (!this.demos.some(({ name }) => name === create?.demo)) {
            return;
        }
        this.demoList.value = create?.demo ?? "";
        this.chooseDemo(create?.params ?? {});
        this.chipKb.value = String(create?.chip_kb ?? "");
        if (param !== undefined) {
            this.paramList.value = param;
            this.chooseParam();
            this.from.value = String(from);
            this.to.value = String(to);
            this.frames.value = String(frames);
        }
    }

    private get demo(): Demo | undefined {
        return this.demos[this.demoList.selectedIndex];
    }

    private chooseDemo(settings: Settings): void {
        const { demo } = this;
        if (!demo) {
            return;
        }
        const { properties } = demo.params;
        const known = Object.entries(settings).filter(([name]) => name in properties);
        this.settings = { ...defaultsOf(demo), ...Object.fromEntries(known) };
        this.controls = new ParamControls(demo, { set: (changes) => this.set(demo, changes) });
        this.controls.show(this.settings);
        this.others.replaceChildren(this.controls.element);
        const names = Object.keys(properties).filter((n) => properties[n]?.type === "integer");
        this.paramList.replaceChildren(...names.map((name) => new Option(label(name), name)));
        this.chooseParam();
    }

    private chooseParam(): void {
        const schema = this.demo?.params.properties[this.paramList.value];
        this.controls?.omit(this.paramList.value);
        if (schema?.type === "integer") {
            this.from.value = String(schema.minimum);
            this.to.value = String(schema.maximum);
        }
    }

    /** There is no machine yet to refuse a conflict. Other mistakes are refused with the sweep. */
    private set(demo: Demo, changes: Settings): Promise<void> {
        const settings = { ...this.settings, ...changes };
        const fixed = { ...settings, [this.paramList.value]: NaN, [CHIP_KB]: NaN };
        const conflict = conflictIn(demo, fixed);
        if (conflict) {
            return Promise.reject(new Error(conflict.reason));
        }
        this.settings = settings;
        this.controls?.show(settings);
        return Promise.resolve();
    }
}
