import { button, el } from "./dom";

/** Asks before something that cannot be undone. Resolves to whether to go on. */
export function confirmAction(
    question: string,
    detail: string,
    verb: string,
    lapsed: AbortSignal,
): Promise<boolean> {
    const dialog = el("dialog", { "aria-label": question });
    const proceed = button(verb, () => dialog.close(verb));
    proceed.classList.add("danger");
    const cancel = button("Cancel", () => dialog.close());
    dialog.append(
        el("h2", {}, question),
        el("p", { class: "hint" }, detail),
        el("footer", {}, cancel, proceed),
    );
    document.body.append(dialog);
    dialog.showModal();
    lapsed.addEventListener("abort", () => dialog.close());
    return new Promise((resolve) => {
        dialog.addEventListener("close", () => {
            dialog.remove();
            resolve(dialog.returnValue === verb);
        });
    });
}
