// A daemon with tokens, and its Content-Security-Policy.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { says, viewerTest } from "./viewer.mjs";

const [FULL, READ] = ["full token/+=", "read-token"];
const place = mkdtempSync(join(tmpdir(), "playfield-"));
after(() => rmSync(place, { recursive: true }));
const flags = Object.entries({ "--token-file": FULL, "--read-token-file": READ }).flatMap(([flag, token]) => {
  writeFileSync(join(place, flag), token);
  return [flag, join(place, flag)];
});

async function enter(viewer, token) {
  await viewer.page.getByLabel("Token", { exact: true }).and(viewer.page.locator("input")).fill(token);
  await viewer.button("Connect").click();
}

viewerTest(
  "the viewer asks for the token once, and a read-only one only watches",
  async (viewer) => {
    const { page } = viewer;
    viewer.daemon.token = FULL;
    const machine = await viewer.open({ demo: "fast-bobs" });
    await enter(viewer, "wröng");
    await says(page.getByRole("dialog"), /refused that token/);
    await enter(viewer, ` ${FULL} `);
    await viewer.showsCapture(machine);
    await page.reload();
    await viewer.showsCapture(machine);

    await viewer.button("Sign out").click();
    await enter(viewer, READ);
    await viewer.showsCapture(machine);
    await says(page.locator(".connection"), /read-only/);
    assert.ok(await viewer.button("New machine").isDisabled());
    await viewer.button("Step").click();
    await says(page.locator(".notice"), /read-only/);
  },
  flags,
);

viewerTest("a script that got into the page would not run", async (viewer) => {
  await viewer.goto("/");
  const ran = await viewer.page.evaluate(() => {
    const script = Object.assign(document.createElement("script"), { text: "globalThis.ran = true" });
    document.body.append(script);
    return globalThis.ran;
  });
  assert.equal(ran, undefined);
  await viewer.page.close();
  viewer.faults.length = 0;
});
