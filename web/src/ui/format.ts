import type { Setting, Settings } from "../wire/api";

const whole = new Intl.NumberFormat("en-GB");

export function count(value: number): string {
    return whole.format(value);
}

export function percent(part: number, total: number): string {
    return `${(total ? (100 * part) / total : 0).toFixed(1)}%`;
}

export function milliseconds(value: number): string {
    return `${value.toFixed(1)} ms`;
}

/** "1:05". */
export function minutesAndSeconds(seconds: number): string {
    return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** "1 frame", "2 frames". */
export function counted(value: number, noun: string): string {
    return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function withUnit(value: number, unit?: string | null): string {
    return unit ? `${count(value)} ${unit}` : count(value);
}

export function hex(value: number, digits: number): string {
    return value.toString(16).toUpperCase().padStart(digits, "0");
}

/** A beam position as programs write it too: "44 ($2C)". */
export function position(value: number): string {
    return value < 0 ? String(value) : `${value} ($${hex(value, 2)})`;
}

/** A name from the wire as a label: "playfield1" is "Playfield 1", "bg2_width" is "BG2 width". */
export function label(name: string): string {
    const words = name
        .replaceAll("_", " ")
        .replace(/\b(cpu|cia|bltpri|[a-z]{2}\d)\b/g, (initials) => initials.toUpperCase())
        .replace(/([a-z])(\d)/g, "$1 $2");
    return words.charAt(0).toUpperCase() + words.slice(1);
}

export function settingInWords(value: Setting): string {
    return typeof value === "boolean" ? (value ? "on" : "off") : String(value);
}

/** "Mode cookie, Count 20, Ripple off". */
export function settingsInWords(settings: Settings): string {
    const words = Object.entries(settings).map(([name, value]) => {
        const text = settingInWords(value);
        const memory = /^(.*)_kb$/.exec(name)?.[1];
        return memory ? `${label(memory)} RAM ${text} KiB` : `${label(name)} ${text}`;
    });
    return words.join(", ");
}

/** What went wrong, as a sentence. */
export function failure(action: string, error: unknown): string {
    const cause = error instanceof Error ? error.message : String(error);
    return `Could not ${action}: ${cause.replace(/\.$/, "")}.`;
}
