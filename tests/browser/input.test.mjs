// The keyboard, the mouse and the second joystick.
import assert from "node:assert/strict";
import { becomes, says, viewerTest } from "./viewer.mjs";

viewerTest("the arrow keys are the joystick or the keyboard, as chosen", async (viewer) => {
  const { page } = viewer;
  const machine = await viewer.open({ model: "a500" });
  const keys = () => viewer.sent("input.key").map(({ code, down }) => (down ? "+" : "-") + code);
  for (const key of ["ArrowUp", "KeyX", "F1"]) await page.locator(".stage").press(key);
  await becomes(keys, ["+F1", "-F1"]);
  const port = { machine: machine.id, port: 2 };
  const steered = [{ ...port, up: true }, port, { ...port, fire2: true }, port];
  assert.deepEqual(viewer.sent("input.joystick"), steered);

  await page.getByRole("radio", { name: "Keyboard" }).check();
  await page.reload();
  await page.locator(".stage").focus();
  await page.keyboard.down("ArrowUp");
  await page.locator(".stage").blur();
  await becomes(keys, ["+F1", "-F1", "+ArrowUp", "-ArrowUp"]);
  assert.deepEqual(viewer.sent("input.joystick"), steered);
});

viewerTest("the mouse and a second gamepad share the Amiga's first port", async (viewer) => {
  const { page } = viewer;
  const machine = await viewer.open({ model: "a500" });
  const peek = async (address) => {
    await machine("machine.step");
    return Buffer.from((await machine("memory.read", { address, length: 1 })).data, "base64")[0];
  };
  const [JOY0DAT_X, CIAAPRA, FIR0] = ["$DFF00B", "$BFE001", 0x40];
  const leftButton = async () => !((await peek(CIAAPRA)) & FIR0);
  await page.locator(".stage").click();
  assert.deepEqual(viewer.sent("input.mouse"), []);

  await viewer.button("Use mouse").click();
  await says(page.locator(".input"), /Esc gives it back/);
  // A headless browser's pointer makes no relative motion, so the events are made here.
  const before = await peek(JOY0DAT_X);
  const sentBefore = viewer.sent("input.mouse").length;
  await page.locator(".stage").evaluate((stage) => {
    for (let i = 0; i < 10; i++) stage.dispatchEvent(new MouseEvent("mousemove", { movementX: 3 }));
  });
  await becomes(() => peek(JOY0DAT_X), (before + 30) & 0xff);
  await becomes(() => viewer.sent("input.mouse").length, sentBefore + 1);
  for (const button of ["left", "middle", "right"]) await page.mouse.down({ button });
  await becomes(leftButton, true);
  const held = () => Object.keys(viewer.sent("input.mouse").at(-1)).slice(3);
  await becomes(held, ["left", "middle", "right"]);
  await page.locator(".stage").blur();
  await becomes(leftButton, false);
  await becomes(() => page.evaluate(() => document.pointerLockElement), null);

  await page.evaluate(() => {
    const pad = (pressed) => ({ axes: [], buttons: [{ pressed }] });
    navigator.getGamepads = () => [pad(false), pad(true)];
    dispatchEvent(new Event("gamepadconnected"));
  });
  await becomes(leftButton, true);
  assert.deepEqual(viewer.sent("input.joystick"), [{ machine: machine.id, port: 1, fire: true }]);
});
