// Averages over a guest's pictures, from a stream that may skip frames.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./source.mjs";

const { Recording } = await importSource("instruments/recording.ts");

// A picture takes ten frames, of which only the first uses the blitter.
function record(frames) {
  const recording = new Recording({ owners: ["blitter"], ticks_per_second: 5000 });
  for (const frame of frames) {
    const used = { blitter: frame % 10 === 1 ? 80 : 0 };
    recording.add({ frame, total: 100, used, updates: Math.floor(frame / 10) });
  }
  return recording;
}

test("parts of pictures at either end are left out", () => {
  const recording = record(Array.from({ length: 39 }, (_, index) => 15 + index));
  assert.equal(recording.framesPerPicture(), 10);
  assert.equal(recording.pictureRate(), 5);
  assert.deepEqual(recording.meanUse(), { blitter: 8 });
});

test("the frame after a gap is not taken for the end of a picture", () => {
  assert.equal(record([100, 298, 299, 300]).framesPerPicture(), 10);
});

test("one frame says nothing of pictures", () => {
  assert.equal(record([100]).framesPerPicture(), null);
});
