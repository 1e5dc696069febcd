/* Files travel as base64. */
import type { WireFile } from "./api";

export function readFile(file: File): Promise<WireFile> {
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

export function download({ name, data }: WireFile): void {
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    URL.revokeObjectURL(link.href);
}
