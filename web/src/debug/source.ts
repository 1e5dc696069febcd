/* The source file that the chosen call is in. A click on a line's number sets a breakpoint. */
import type { Context } from "../context";
import { SourceView } from "../inspect/source";
import { el, panel, select, setText } from "../ui/dom";
import { field } from "../ui/fields";
import type { Breakpoint } from "../wire/api";
import type { Connection } from "../wire/connection";
import type { StackFrame } from "./stack";

export class SourcePanel {
    readonly element: HTMLElement;
    readonly view: SourceView;
    private readonly rpc: Connection;
    private readonly files = select([]);
    private readonly note = el("p", { class: "estimate" });
    private names: string[] = [];
    /** The frame's file and line when it was last shown. Until they change, the user may browse. */
    private followed = "";

    constructor(
        context: Context,
        private readonly machine: string,
        changed: () => void,
        toggle?: (place: string, isThere: (point: Breakpoint) => boolean) => unknown,
    ) {
        this.rpc = context.daemon.rpc;
        const choose =
            toggle &&
            ((line: number): unknown =>
                toggle(
                    `${this.view.file?.name ?? ""}:${line}`,
                    (point) => this.lineOf(point) === line,
                ));
        this.view = new SourceView(context, machine, changed, choose);
        this.files.addEventListener("change", changed);
        const hint = toggle ? el("span", {}, "Click a line's number to set a breakpoint.") : "";
        const controls = el("div", { class: "row" }, field("File", this.files), hint);
        this.element = panel("Source", controls, this.note, this.view.element);
        this.element.hidden = true;
    }

    get hasFiles(): boolean {
        return this.names.length > 0;
    }

    /** For a call into code that has no source, such as the ROM's, it shows the caller's line. */
    async load(calls: StackFrame[], breakpoints: Breakpoint[]): Promise<void> {
        const [chosen] = calls;
        const frame = calls.find(({ file }) => file);
        const { files, problems } = await this.rpc.call("source.list", { machine: this.machine });
        this.list(files.map(({ name }) => name).sort());
        this.element.hidden = !this.hasFiles && problems.length === 0;
        this.view.element.hidden = !this.hasFiles;
        const place = `${frame?.file ?? ""}:${frame?.line ?? ""}`;
        if (place !== this.followed && frame?.file && this.names.includes(frame.file)) {
            this.files.value = frame.file;
        }
        this.followed = place;
        const caller = frame ? ` It was called from this line of ${frame.function}.` : "";
        const lack = chosen && !chosen.file ? `${chosen.function} has no source.${caller}` : "";
        setText(this.note, [...problems, this.hasFiles ? lack : ""].join(" ").trim());
        this.note.hidden = !this.note.textContent;
        if (this.hasFiles) {
            const name = this.files.value;
            await this.view.show(name, name === frame?.file ? (frame.line ?? undefined) : undefined);
            this.view.showBreakpoints(new Set(breakpoints.map((point) => this.lineOf(point))));
        }
    }

    private list(names: string[]): void {
        if (names.join("\n") !== this.names.join("\n")) {
            this.names = names;
            this.files.replaceChildren(...names.map((value) => el("option", { value }, value)));
        }
    }

    /** Other clients may name the file by any ending of its path, or give the line's address. */
    private lineOf({ address }: Breakpoint): number | undefined {
        const { file } = this.view;
        if (typeof address !== "string") {
            return file?.lines.find((start) => start.address === address)?.line;
        }
        const [, path = "", line] = /^(.*):(\d+)$/s.exec(address) ?? [];
        const own = `/${file?.name ?? ""}`;
        return line && (own.endsWith(`/${path}`) || path.endsWith(own)) ? Number(line) : undefined;
    }
}
