/* Asks what a raw binary cannot say of itself. After a refusal it stays open, as entered. */
import { el } from "../ui/dom";
import { addressField, addressIn, modelField, submittingForm } from "../ui/fields";
import type { CreateParams, Model } from "../wire/api";

/** `suggested` has the model to offer first. */
export function askAboutRaw(
    name: string,
    models: Model[],
    suggested: string | undefined,
    start: (answers: CreateParams) => Promise<void>,
): void {
    const question = `Is ${name} a raw binary?`;
    const dialog = el("dialog", { "aria-label": question });
    const about =
        "It is no disk, executable, picture, ROM or snapshot of a known kind. " +
        "A raw binary is put at its load address and entered there.";
    const content = [
        el("h2", {}, question),
        el("p", { class: "hint" }, about),
        el("div", { class: "fields narrow" }, modelField(models, suggested), addressField(true)),
    ];
    const submit = (form: FormData): Promise<void> =>
        start({ model: form.get("model") as string, load_address: addressIn(form) });
    dialog.append(submittingForm(dialog, content, `open ${name}`, submit));
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
    dialog.querySelector("input")?.focus();
}
