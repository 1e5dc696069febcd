/* Writes the files that the daemon serves into the folder given as the argument. */
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { argv } from "node:process";
import { build } from "esbuild";

const outdir = argv[2];

await build({
    entryPoints: {
        viewer: "src/main.ts",
        index: "src/index.html",
        icon: "src/icon.svg",
        zstd: "node_modules/@bokuweb/zstd-wasm/dist/web/zstd.wasm",
    },
    loader: { ".html": "copy", ".svg": "copy", ".wasm": "copy" },
    outdir,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    banner: { js: "/*! The bundled libraries' licences are in /licenses.txt */" },
    logLevel: "warning",
});

const notices = {
    uPlot: "node_modules/uplot/LICENSE",
    "@bokuweb/zstd-wasm": "src/zstd-wasm.license.txt",
};
let text = "Playfield's viewer includes these libraries.\n";
for (const [library, file] of Object.entries(notices)) {
    text += `\n==== ${library} ====\n\n${await readFile(file, "utf8")}`;
}
await writeFile(join(outdir, "licenses.txt"), text);
