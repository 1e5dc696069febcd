/* Files travel as base64. */
import type { WireFile } from "./api";

/** Well past what the daemon accepts; reading a much larger file could end the tab. */
const HOPELESS_BYTES = 64 << 20;

export function readFile(file: File): Promise<WireFile> {
    if (file.size > HOPELESS_BYTES) {
        return Promise.reject(new Error(`${file.name} is far too large for a ROM or a snapshot`));
    }
    return new Promise((resolve, reject) => {
        const reader = new FileReader();
        reader.onload = () => {
            const url = reader.result as string;
            resolve({ name: file.name, data: url.split(",")[1] ?? "" });
        };
        reader.onerror = () => reject(new Error(`${file.name} cannot be read; choose it again`));
        reader.readAsDataURL(file);
    });
}

export function bytesOf(data: string): Uint8Array<ArrayBuffer> {
    return Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
}

export function download({ name, data }: WireFile): void {
    const bytes = bytesOf(data);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    URL.revokeObjectURL(link.href);
}
