/* The frame around the pages: the top bar, the address, the connection and error messages. */
import { type Context, type Page, machineInAddress } from "./context";
import { MissingPage } from "./machine/missing";
import { MachinePage } from "./machine/page";
import { button, el, setText } from "./ui/dom";
import { Notices } from "./ui/notices";
import { CreateDialog } from "./wall/create";
import { WallPage } from "./wall/wall";
import { Daemon } from "./wire/daemon";

export class App implements Context {
    readonly element: HTMLElement;
    readonly daemon: Daemon;
    private readonly main = el("main", { tabindex: "-1" });
    private readonly status = el("p", { class: "connection", role: "status" }, "Connecting…");
    private readonly newMachine = button("New machine", () => this.offerNewMachine(), "plus");
    private readonly notices = new Notices();
    private readonly createDialog = new CreateDialog(this);
    private connected = false;
    private page: Page | undefined;
    private pageKey: string | undefined;

    constructor() {
        this.daemon = new Daemon(`${location.origin.replace("http", "ws")}/ws`, {
            connected: () => this.setConnected(true),
            disconnected: () => this.setConnected(false),
            machinesChanged: () => this.route(),
            failed: (action, error) => this.notices.show(action, error),
        });
        const logo = el("img", { src: "/icon.svg", alt: "", width: "24", height: "24" });
        const home = el("a", { class: "brand", href: "/" }, logo, "Playfield");
        this.newMachine.disabled = true;
        this.element = el(
            "div",
            { class: "app" },
            el("header", { class: "top-bar" }, home, this.status, this.newMachine),
            this.main,
            this.notices.element,
            this.createDialog.element,
        );
        this.element.addEventListener("click", (event) => this.followLink(event));
        addEventListener("popstate", () => this.route());
    }

    connect(): void {
        this.daemon.rpc.connect();
    }

    async attempt(action: string, work: Promise<unknown>): Promise<void> {
        await work.catch((error: unknown) => this.notices.show(action, error));
    }

    navigate(path: string): void {
        if (path !== location.pathname) {
            history.pushState(null, "", path);
            this.route();
            scrollTo(0, 0);
        }
    }

    offerNewMachine(): void {
        this.createDialog.open();
    }

    private followLink(event: MouseEvent): void {
        const link = (event.target as Element).closest("a");
        const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
        if (link && !modified && this.connected) {
            event.preventDefault();
            this.navigate(link.pathname);
        }
    }

    private setConnected(connected: boolean): void {
        this.connected = connected;
        this.element.dataset.connected = String(connected);
        this.newMachine.disabled = !connected;
        this.main.inert = !connected;
        setText(this.status, connected ? "Connected" : "No connection to the daemon. Retrying…");
        this.pageKey = undefined;
        this.route();
    }

    /** Shows the page for the address, keeping the present one if it is that page. */
    private route(): void {
        if (!this.connected) {
            return;
        }
        const wanted = machineInAddress();
        const machine = wanted === undefined ? undefined : this.daemon.find(wanted);
        if (machine) {
            this.show(machine.id, () => new MachinePage(this, machine));
        } else if (wanted === undefined) {
            this.show("wall", () => new WallPage(this));
        } else {
            this.show(`missing ${wanted}`, () => new MissingPage(wanted));
        }
    }

    private show(key: string, makePage: () => Page): void {
        if (key !== this.pageKey || !this.page) {
            const hadFocus = this.main.contains(document.activeElement);
            this.page?.close?.();
            this.page = makePage();
            this.pageKey = key;
            this.main.replaceChildren(this.page.element);
            document.title = `${this.page.title} · Playfield`;
            if (hadFocus) {
                this.main.focus({ preventScroll: true });
            }
        }
        this.page.update?.();
    }
}
