/* Gives each of the files that came together its place in machine.create, by its content. */
import type { CreateParams, FileType, WireFile } from "../wire/api";
import type { Connection } from "../wire/connection";
import { bytesOf, readFile } from "../wire/files";

const PLACES = {
    snapshot: ["snapshot", "snapshots"],
    rom: ["rom", "ROMs"],
    ext_rom: ["ext_rom", "extended ROMs"],
    disk: ["disk", "disks"],
    program: ["program", "programs, or of no known kind"],
    unknown: ["program", "programs, or of no known kind"],
    symbols: ["symbols", "symbol files"],
} as const;

/** An Amiga's ROM opens with a word, and JMP to its code, which follows that in the main ROM. */
const AMIGA_ROM = { jumpAt: 2, jump: 0x4ef9, entryAt: 4, firstCode: 0xf80008 };

export interface Sorted {
    params: CreateParams;
    /** The program, if it is of no known kind and so may be a raw binary. */
    raw?: WireFile;
}

export async function sortFiles(rpc: Connection, files: File[]): Promise<Sorted> {
    const sorted: Sorted = { params: {} };
    const { params } = sorted;
    for (const chosen of files) {
        const file = await readFile(chosen);
        const { kind, model } = await identify(rpc, file, files.length > 1);
        const [place, plural] =
            kind === "rom" && files.length > 1 && isExtended(file) ? PLACES.ext_rom : PLACES[kind];
        const rival = params[place];
        if (rival) {
            throw new Error(`${rival.name} and ${file.name} are both ${plural}; give only one`);
        }
        params[place] = file;
        params.model ??= model ?? undefined;
        if (kind === "unknown") {
            sorted.raw = file;
        }
    }
    if (params.symbols && files.length === 1) {
        throw new Error("it holds only symbols; give it together with its program");
    }
    return sorted;
}

/** An extended ROM lies below the main one, or jumps to its JMP. A packed one goes by its name. */
function isExtended({ name, data }: WireFile): boolean {
    const start = new DataView(bytesOf(data.slice(0, 12)).buffer);
    return start.getUint16(AMIGA_ROM.jumpAt) === AMIGA_ROM.jump
        ? start.getUint32(AMIGA_ROM.entryAt) < AMIGA_ROM.firstCode
        : /ext/i.test(name);
}

function identify(rpc: Connection, file: WireFile, amongOthers: boolean): Promise<FileType> {
    return rpc.call("file.identify", { file }).catch((error: unknown) => {
        throw amongOthers ? new Error(`${file.name}: ${(error as Error).message}`) : error;
    });
}
