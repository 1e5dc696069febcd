/* One machine on the wall. It streams only while it can be seen. */
import { type Context, machinePath } from "../context";
import { Meter } from "../instruments/meter";
import { Screen } from "../instruments/screen";
import { Actions } from "../machine/actions";
import { Status, subtitle } from "../machine/status";
import { el, iconButton } from "../ui/dom";
import type { Machine } from "../wire/api";
import type { Frame } from "../wire/decoder";

export class Tile {
    readonly element: HTMLElement;
    private readonly id: string;
    private readonly actions: Actions;
    private readonly screen: Screen;
    private readonly meter: Meter;
    private readonly status = new Status();
    private readonly runButton = iconButton("", () => this.actions.toggleRun(), "pause");
    private readonly sight = new IntersectionObserver((changes) => {
        this.setStreaming(changes.at(-1)?.isIntersecting ?? false);
    });

    constructor(
        private readonly context: Context,
        machine: Machine,
    ) {
        const model = context.daemon.modelOf(machine);
        this.id = machine.id;
        this.actions = new Actions(context, machine);
        this.screen = new Screen(model);
        this.meter = new Meter(model, true);

        const href = machinePath(machine.id);
        const name = el("h2", {}, el("a", { href }, machine.name));
        const { counters, history, budget } = this.meter;
        this.element = el(
            "article",
            { class: "tile", "aria-label": machine.name },
            el(
                "header",
                {},
                el("div", { class: "titles" }, name, subtitle(context.daemon, machine)),
                this.status.badge,
                this.runButton,
                iconButton("Destroy", () => this.actions.destroy(), "destroy"),
            ),
            el("a", { href, tabindex: "-1", "aria-hidden": "true" }, this.screen.element),
            this.status.haltReason,
            el("div", { class: "figures" }, counters.element, history.element, budget.element),
        );
        this.sight.observe(this.element);
    }

    update(machine: Machine): void {
        this.status.show(machine);
        this.actions.update(machine, this.runButton);
    }

    close(): void {
        this.sight.disconnect();
        this.setStreaming(false);
        this.meter.close();
        this.screen.close();
        this.element.remove();
    }

    private setStreaming(wanted: boolean): void {
        const { daemon } = this.context;
        if (wanted) {
            const receive = (frame: Frame): void => this.receive(frame);
            daemon.subscribe(this.id, { channels: ["video", "stats"], view: "screen", receive });
        } else {
            daemon.unsubscribe(this.id);
        }
    }

    private receive({ picture, stats }: Frame): void {
        if (picture) {
            this.screen.show(picture);
        }
        if (stats) {
            this.meter.show(stats);
        }
    }
}
