// Loads a module of web/src that needs no browser, with the esbuild that the build installed.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const web = new URL("../../web/", import.meta.url);
const { build } = createRequire(web)("esbuild");

export async function importSource(path) {
  const entryPoints = [fileURLToPath(new URL(`src/${path}`, web))];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
