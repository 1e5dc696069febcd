/* Error messages and news. They stay until dismissed or pushed out by newer ones. */
import { el, iconButton } from "./dom";
import { failure } from "./format";

const MOST_SHOWN = 3;

export class Notices {
    readonly element = el("div", { class: "notices" });

    show(action: string, error: unknown): void {
        this.add(
            el("div", { class: "notice" }, el("p", { role: "alert" }, failure(action, error))),
        );
    }

    tell(news: string): void {
        this.add(el("div", { class: "notice news" }, el("p", { role: "status" }, news)));
    }

    private add(notice: HTMLElement): void {
        notice.append(iconButton("Dismiss", () => notice.remove(), "close"));
        const others = [...this.element.children].filter(
            (other) => other.textContent !== notice.textContent,
        );
        this.element.replaceChildren(...[...others, notice].slice(-MOST_SHOWN));
    }
}
