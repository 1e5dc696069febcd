const whole = new Intl.NumberFormat("en-GB");

export function count(value: number): string {
    return whole.format(value);
}

export function percent(part: number, total: number): string {
    return `${(total ? (100 * part) / total : 0).toFixed(1)}%`;
}

export function hex(value: number): string {
    return `$${value.toString(16).toUpperCase().padStart(2, "0")}`;
}

/** A name from the wire as a label: "playfield1" is "Playfield 1", "bob_speed" is "Bob speed". */
export function label(name: string): string {
    if (name === "cpu") {
        return "CPU";
    }
    const words = name.replaceAll("_", " ").replace(/(\D)(\d+)$/, "$1 $2");
    return words.charAt(0).toUpperCase() + words.slice(1);
}

/** What went wrong, as a sentence. */
export function failure(action: string, error: unknown): string {
    const cause = error instanceof Error ? error.message : String(error);
    return `Could not ${action}: ${cause.replace(/\.$/, "")}.`;
}
