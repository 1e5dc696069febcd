/* One machine: its picture and controls, and the instruments beside them. */
import { type Context, type Page, machinePath } from "../context";
import { BusMapView } from "../instruments/bus_map";
import { Meter } from "../instruments/meter";
import { Screen } from "../instruments/screen";
import { Listing } from "../readings/listing";
import { Readings } from "../readings/readings";
import { Warnings } from "../readings/warnings";
import { button, el, panel, prose } from "../ui/dom";
import type { Demo, Machine, Stats } from "../wire/api";
import type { Frame } from "../wire/decoder";
import { Actions } from "./actions";
import { DisplayOptions } from "./display";
import { Input } from "./input";
import { ParamControls } from "./params";
import { Status, subtitle } from "./status";

export class MachinePage implements Page {
    readonly element: HTMLElement;
    readonly title: string;
    private readonly id: string;
    private readonly actions: Actions;
    private readonly screen: Screen;
    private readonly meter: Meter;
    private readonly busMap: BusMapView;
    private readonly display: DisplayOptions;
    private readonly input: Input;
    private readonly status = new Status();
    private readonly runButton = button("", () => this.actions.toggleRun());
    private readonly warnings = new Warnings();
    private readonly readers: (Readings | Listing)[] = [];
    private latest: Stats | undefined;
    private params: ParamControls | undefined;
    private streamedView: string | undefined;

    constructor(
        private readonly context: Context,
        machine: Machine,
    ) {
        const model = context.daemon.modelOf(machine);
        this.id = machine.id;
        this.title = machine.name;
        this.actions = new Actions(context, machine);
        this.screen = new Screen(model);
        this.meter = new Meter(model, false);
        this.busMap = new BusMapView(model, this.screen);
        this.display = new DisplayOptions(model, () => this.applyDisplay());
        this.input = new Input(context.daemon.rpc, this.id, model, this.screen.element);

        const bench = el("div", { class: "column" }, this.monitor());
        const instruments = this.instruments();
        this.element = el("div", { class: "machine" }, this.heading(machine), bench, instruments);
        this.applyDisplay();
        void context.describe(machine, (demo) => {
            bench.append(this.demoPanel(machine, demo));
            this.addReadings(demo, instruments);
            this.update();
        });
    }

    update(): void {
        const machine = this.context.daemon.machines.get(this.id);
        if (machine) {
            this.status.show(machine);
            this.actions.update(machine, this.runButton);
            this.params?.show(machine.params ?? {});
        }
    }

    close(): void {
        this.context.daemon.unsubscribe(this.id);
        this.input.close();
        this.meter.close();
        this.screen.close();
    }

    private heading(machine: Machine): HTMLElement {
        const { actions, context, display } = this;
        const show = ({ id }: Machine): void => context.navigate(machinePath(id));
        return el(
            "header",
            { class: "page-heading" },
            el("h1", {}, machine.name),
            this.status.badge,
            subtitle(context.daemon, machine),
            el(
                "div",
                { class: "buttons" },
                button(
                    "Screenshot",
                    () => actions.screenshot(display.area, display.view),
                    "camera",
                ),
                button("Snapshot", () => actions.snapshot(), "save"),
                button("Clone", () => actions.clone(show), "clone"),
                button("Compare with a copy", () => actions.compareWithCopy(), "compare"),
                button("Destroy", () => actions.destroy(() => context.navigate("/")), "destroy"),
            ),
        );
    }

    private monitor(): HTMLElement {
        const frames = el("input", { type: "number", min: "1", value: "1", required: "" });
        frames.ariaLabel = frames.title = "Frames to step";
        const step = (): unknown =>
            frames.reportValidity() && this.actions.step(frames.valueAsNumber);
        this.runButton.classList.add("run");
        const transport = el(
            "div",
            { class: "buttons" },
            this.runButton,
            el("div", { class: "joined" }, button("Step", step, "step"), frames),
            button("Reset", () => this.actions.reset(), "reset"),
        );
        return el(
            "section",
            { class: "monitor", "aria-label": "Monitor" },
            el("div", { class: "toolbar" }, transport, this.display.element),
            this.status.haltReason,
            this.screen.element,
            this.input.element,
        );
    }

    private instruments(): HTMLElement {
        const { counters, budget, caption, history } = this.meter;
        return el(
            "div",
            { class: "column instruments" },
            this.warnings.element,
            panel("Bus budget", counters.element, budget.element, caption, history.element),
            panel("Bus map", this.busMap.element),
        );
    }

    private demoPanel(machine: Machine, demo: Demo): HTMLElement {
        this.params = ParamControls.ofMachine(this.context, machine, demo);
        const sweep = el(
            "a",
            { href: `/sweep?machine=${machine.id}` },
            "Sweep from these settings",
        );
        const about = el("p", { class: "hint" }, ...prose(demo.description));
        return panel(demo.title, about, this.params.element, el("p", {}, sweep));
    }

    private addReadings({ readings }: Demo, instruments: HTMLElement): void {
        this.warnings.describe(readings);
        if (readings.some(({ kind }) => kind === "number")) {
            const figures = new Readings(readings);
            instruments.lastElementChild?.before(panel("Readings", figures.element));
            this.readers.push(figures);
        }
        for (const [index, start] of readings.entries()) {
            const end = readings[index + 1];
            if (start.kind === "code_start" && end) {
                const listing = new Listing(this.context.daemon.rpc, this.id, start, end);
                instruments.append(listing.element);
                this.readers.push(listing);
            }
        }
        this.showReadings();
    }

    private showReadings(): void {
        if (this.latest) {
            const values = this.latest.readings;
            this.warnings.show(this.latest.frame, values);
            this.readers.forEach((reader) => reader.show(values));
        }
    }

    private applyDisplay(): void {
        const { area, overlay, view } = this.display;
        this.screen.setArea(area);
        this.busMap.setOverlaid(overlay);
        if (view !== this.streamedView) {
            this.streamedView = view;
            this.context.daemon.subscribe(this.id, {
                channels: ["video", "stats", "bus"],
                view,
                receive: (frame) => this.receive(frame),
            });
        }
    }

    private receive({ picture, stats, bus }: Frame): void {
        if (picture) {
            this.screen.show(picture);
        }
        if (stats) {
            this.meter.show(stats);
            this.latest = stats;
            this.showReadings();
        }
        if (bus) {
            this.busMap.show(bus);
        }
    }
}
