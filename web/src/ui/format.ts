const whole = new Intl.NumberFormat("en-GB");

export function count(value: number): string {
    return whole.format(value);
}

export function percent(part: number, total: number): string {
    return `${(total ? (100 * part) / total : 0).toFixed(1)}%`;
}

/** A beam position as programs write it too: "44 ($2C)". */
export function position(value: number): string {
    const hex = value.toString(16).toUpperCase().padStart(2, "0");
    return value < 0 ? String(value) : `${value} ($${hex})`;
}

/** A name from the wire as a label: "playfield1" is "Playfield 1", "bg2_width" is "BG2 width". */
export function label(name: string): string {
    const words = name
        .replaceAll("_", " ")
        .replace(/\b(cpu|[a-z]{2}\d)\b/g, (initials) => initials.toUpperCase())
        .replace(/([a-z])(\d)/g, "$1 $2");
    return words.charAt(0).toUpperCase() + words.slice(1);
}

/** What went wrong, as a sentence. */
export function failure(action: string, error: unknown): string {
    const cause = error instanceof Error ? error.message : String(error);
    return `Could not ${action}: ${cause.replace(/\.$/, "")}.`;
}
