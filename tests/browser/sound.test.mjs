// A guest's sound on its way through the worklet. What the worklet puts out is what is recorded.
import assert from "node:assert/strict";
import { playsTone, wireFile } from "./programs.mjs";
import { becomes, says, viewerTest } from "./viewer.mjs";

const PAULA_CLOCK = 3_546_895;
const PERIOD = 2000;
const PITCH = PAULA_CLOCK / PERIOD / 4;
const TONE = { model: "a500", program: wireFile("tone", playsTone(PERIOD)), load_address: 0x10000 };

// The lengths of the left channel's cycles, in samples.
function cyclesOf(wav) {
  const rises = [];
  for (let offset = 44, high = true; offset < wav.length; offset += 4) {
    const sample = wav.readInt16LE(offset);
    if (!high && sample > 1000) rises.push(offset / 4);
    if (Math.abs(sample) > 1000) high = sample > 0;
  }
  return rises.slice(1).map((rise, index) => rise - rises[index]);
}

viewerTest("a tone is heard at its pitch, and streamed only while wanted", async (viewer) => {
  const { page } = viewer;
  const machine = await viewer.open({ ...TONE, name: "tone" }, 60);
  const hears = () => viewer.streams[machine.id]?.includes("audio");
  await machine("machine.resume");
  await becomes(hears, false);
  await viewer.button("Sound on").click();
  await becomes(hears, true);
  await machine("machine.load", TONE);

  // A busy host leaves silences, so recordings are made until they hold enough of the tone.
  const cycles = [];
  for (let takes = 0; cycles.length < 200; takes++) {
    assert.ok(takes < 20, "there is no tone");
    await viewer.button("Record").click();
    await says(page.locator(".record"), /Save 0:(?!00)/);
    const { name, buffer } = await viewer.download(/^Save/);
    assert.equal(name, "tone.wav");
    assert.equal(buffer.toString("latin1", 8, 16), "WAVEfmt ");
    assert.deepEqual(
      [buffer.readUInt32LE(24), buffer.readUInt32LE(40)],
      [48000, buffer.length - 44],
    );
    cycles.push(...cyclesOf(buffer));
  }
  const usual = cycles.sort((a, b) => a - b).slice(cycles.length / 4, -cycles.length / 4);
  const pitch = (48000 * usual.length) / usual.reduce((sum, length) => sum + length);
  assert.ok(Math.abs(pitch / PITCH - 1) < 0.01, `${pitch} Hz, not ${PITCH}`);

  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
  });
  await becomes(() => viewer.streams[machine.id], ["audio"]);
  await viewer.button("Mute").click();
  await becomes(hears, false);
});

viewerTest("without AudioWorklet, the page says why there is no sound", async (viewer) => {
  await viewer.page.addInitScript(() => delete window.AudioWorkletNode);
  await viewer.open({ model: "a500" });
  await says(viewer.page.locator(".monitor"), /No sound: .*localhost or over HTTPS/);
});
