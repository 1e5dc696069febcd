// From a game without markers to the source line that made it late, in one click.
import { cGame, cSource, ca65Game, ca65Source, merlinGame, merlinSource } from "../e2e/late_games.mjs";
import { says, viewerTest } from "./viewer.mjs";

const region = (viewer, name) => viewer.page.getByRole("region", { name, exact: true });

for (const [language, game, name, source, routine, caller] of [
  ["C", cGame, "game.c", cSource, "rebuild_map", "update"],
  ["ca65", ca65Game, "code.s", ca65Source, "rebuild_map", "update"],
  ["Merlin 32, drawn as by GTE", merlinGame, "Game.s", merlinSource, "RedrawTiles", "MainLoop"],
]) {
  viewerTest(`the profiler opens at the guilty line of a game in ${language}`, async (viewer) => {
    const machine = await viewer.open(game(), 100);
    const data = Buffer.from(source).toString("base64");
    await machine("source.put", { files: [{ name, data }] });
    await viewer.page.getByRole("button", { name: "Profile", exact: true }).click();
    await says(region(viewer, "Why it was late"), new RegExp(`${routine} took \\d+ \\w+ more than`));
    await says(region(viewer, "Source").locator("[aria-current]"), /^[\d,]+\s+\d+\s+.*guilty/);
    await says(region(viewer, "Calls"), new RegExp(caller));
  });
}

viewerTest("in code without source, the debugger shows the line that called it", async (viewer) => {
  const machine = await viewer.open(merlinGame(), 30);
  await machine("source.put", { files: [{ name: "Game.s", data: Buffer.from(merlinSource).toString("base64") }] });
  await machine("debug.set_breakpoints", { breakpoints: [{ write: "$E19C00" }] });
  await machine("machine.step", { frames: 10 });
  await viewer.page.getByRole("button", { name: "Debug", exact: true }).click();
  await says(region(viewer, "Source"), /has no source\. It was called from this line of Render/);
  await says(region(viewer, "Source").locator("[aria-current]"), /jsr\s+_BltRange/);
});
