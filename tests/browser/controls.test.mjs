// What a user does on a machine's page reaches the machine, and what others do reaches the page.
import assert from "node:assert/strict";
import { asFile, haltingIigs } from "./roms.mjs";
import { becomes, says, viewerTest } from "./viewer.mjs";

const fieldOf = (machine, name) => async () => (await machine("machine.get"))[name];

async function peek(machine, address, length) {
  await machine("machine.step");
  const { data } = await machine("memory.read", { address, length });
  return Buffer.from(data, "base64").readUIntBE(0, length);
}

// The switches of an Amiga's second port, as a game would read them.
async function amigaJoystick(machine) {
  const JOY1DAT = await peek(machine, "$DFF00C", 2);
  const CIAAPRA = await peek(machine, "$BFE001", 1);
  const bit = (n) => (JOY1DAT >> n) & 1;
  const held = {
    up: bit(8) ^ bit(9),
    down: bit(0) ^ bit(1),
    left: bit(9),
    right: bit(1),
    fire: !(CIAAPRA & 0x80),
  };
  return Object.keys(held).filter((name) => held[name]);
}

viewerTest("run, pause, step, reset and clone", async (viewer) => {
  const { page } = viewer;
  const machine = await viewer.open({ model: "a500" });
  await viewer.button("Step").click();
  await becomes(fieldOf(machine, "frame"), 3);
  await page.getByLabel("Frames to step").fill("7");
  await viewer.button("Step").click();
  await becomes(fieldOf(machine, "frame"), 10);
  await viewer.button("Resume").click();
  await becomes(fieldOf(machine, "state"), "running");
  await viewer.button("Pause").click();
  await becomes(fieldOf(machine, "state"), "paused");
  await viewer.button("Reset").click();
  await becomes(fieldOf(machine, "frame"), 0);
  await viewer.showsCapture(machine);

  await machine("machine.resume");
  await says(page.locator(".state"), /Running/);
  await machine("machine.pause");
  await says(page.locator(".state"), /Paused/);

  await viewer.button("Clone").click();
  await page.waitForURL((url) => !url.pathname.endsWith(machine.id));
  const { machines } = await viewer.daemon.call("machine.list");
  assert.equal(new URL(page.url()).pathname, `/machines/${machines[1].id}`);
});

viewerTest("a demo's controls follow its schema, the user and other clients", async (viewer) => {
  const { page } = viewer;
  const machine = await viewer.open({ demo: "fast-bobs" }, 0);
  const count = page.getByRole("spinbutton", { name: "Count" });
  const slider = page.getByRole("slider", { name: "Count" });
  const countInGuest = async () => (await machine("machine.get")).params.count;
  const schema = (await machine("demo.get")).params.properties;
  await becomes(() => count.inputValue(), String(schema.count.default));
  assert.equal(await page.locator(".param").count(), Object.keys(schema).length);

  await count.fill("7");
  await count.press("Enter");
  await becomes(countInGuest, 7);
  await slider.press("End");
  await becomes(countInGuest, schema.count.maximum);
  await machine("demo.set", { params: { count: 12 } });
  await becomes(() => Promise.all([count.inputValue(), slider.inputValue()]), ["12", "12"]);

  await count.fill("9999");
  await count.press("Enter");
  await says(
    page.getByRole("alert"),
    new RegExp(`^Could not change Count: .*${schema.count.maximum}`),
  );
  await becomes(() => count.inputValue(), "12");
  assert.equal(await countInGuest(), 12);
  await viewer.button("Dismiss").click();
  assert.equal(await page.getByRole("alert").count(), 0);
});

viewerTest("a boolean parameter is a checkbox, and a choice is a list", async (viewer) => {
  const { page } = viewer;
  const layers = await viewer.open({ demo: "three-layer" }, 0);
  await page.getByRole("checkbox", { name: "Ripple" }).click();
  await becomes(async () => (await layers("machine.get")).params.ripple, false);
  const bobs = await viewer.open({ demo: "fast-bobs" }, 0);
  const { mode } = (await bobs("demo.get")).params.properties;
  const options = page.getByRole("combobox", { name: "Mode" }).locator("option");
  await becomes(() => options.allTextContents(), mode.enum);
});

viewerTest("keys and a gamepad work the joystick, and Tab lets go of it", async (viewer) => {
  const { page } = viewer;
  const machine = await viewer.open({ model: "a500" });
  const joystick = () => amigaJoystick(machine);
  await page.locator(".stage").click();
  for (const key of ["ArrowUp", "ArrowRight", "Space"]) await page.keyboard.down(key);
  await becomes(joystick, ["up", "right", "fire"]);
  await page.keyboard.up("ArrowUp");
  await becomes(joystick, ["right", "fire"]);
  await page.keyboard.press("Tab");
  await becomes(joystick, []);
  assert.equal(await page.locator(".stage:focus").count(), 0);

  // Chromium has no virtual gamepad, so the page is given one that has the same shape.
  await page.evaluate(() => {
    window.pad = { axes: [-1, 0.1], buttons: [{ pressed: true }] };
    navigator.getGamepads = () => [null, window.pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
  await becomes(joystick, ["left", "fire"]);
  await page.evaluate(() => (window.pad = { axes: [0, 0], buttons: { 13: { pressed: true } } }));
  await becomes(joystick, ["down"]);
  await page.getByRole("link", { name: "Machines" }).click();
  await becomes(joystick, []);
});

viewerTest("typing reaches the IIgs's keyboard", async (viewer) => {
  const machine = await viewer.open({ model: "iigs" });
  const character = async () => String.fromCharCode((await peek(machine, "$E0C000", 1)) & 0x7f);
  await viewer.page.locator(".stage").press("KeyQ");
  await becomes(character, "q");
  await viewer.page.locator(".stage").press("Shift+KeyW");
  await becomes(character, "W");
});

viewerTest("a halted machine says why", async (viewer) => {
  const machine = await viewer.open({ model: "iigs", rom: asFile(haltingIigs) });
  const { reason } = await machine("machine.get");
  await says(viewer.page.locator(".state"), /Halted/);
  assert.ok((await viewer.page.locator(".halt:visible").innerText()).includes(reason));
  assert.ok(await viewer.button("Resume").isDisabled());
});

viewerTest("the keyboard alone leads to a machine and through all its controls", async (viewer) => {
  const { page } = viewer;
  const machine = await viewer.create({ demo: "three-layer", name: "gs" }, 0);
  await viewer.goto("/");
  const link = viewer.tile("gs").getByRole("link");
  await link.waitFor();
  await viewer.tabTo(link);
  await page.keyboard.press("Enter");
  await page.waitForURL(`**/machines/${machine.id}`);
  await page.locator(".params").waitFor({ state: "attached" });

  const controls = page.locator('main :is(a, button, input, select, [tabindex="0"]):visible');
  const stops = await controls.evaluateAll(
    (all) => all.filter((control) => control.type !== "radio" || control.checked).length,
  );
  const visited = new Set();
  for (let presses = 0; presses < stops; presses++) {
    await page.keyboard.press("Tab");
    visited.add(await controls.evaluateAll((all) => all.indexOf(document.activeElement)));
  }
  assert.ok(!visited.has(-1));
  assert.equal(visited.size, stops);
});

viewerTest("the maze is played from the keyboard as from input.joystick", async (viewer) => {
  const { page } = viewer;
  const create = { demo: "maze", params: { autopilot: false } };
  const played = await viewer.open(create, 100);
  const [twin, untouched] = [await viewer.create(create, 100), await viewer.create(create, 100)];
  await viewer.tabTo(page.locator(".stage"));
  const held = {};
  for (const [key, name] of Object.entries({
    ArrowRight: "right",
    ArrowDown: "down",
    Space: "fire",
  })) {
    held[name] = true;
    await page.keyboard.down(key);
    await twin("input.joystick", held);
    await becomes(() => played("machine.digest"), await twin("machine.digest"));
    for (const machine of [played, twin, untouched]) await machine("machine.step", { frames: 20 });
  }
  const { hash } = await viewer.showsCapture(played);
  assert.equal(hash, (await twin("screen.capture")).hash);
  assert.notEqual(hash, (await untouched("screen.capture")).hash);
  assert.equal(await page.evaluate(() => scrollY), 0, "the keys scrolled the page");
});
