// The way out of a conflict, on a made-up demo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./source.mjs";

const { remedyFor } = await importSource("machine/conflicts.ts");

const size = (minimum, maximum) => ({ name: "size", minimum, maximum });
const is = (name, ...values) => ({ name, enum: values });
const demoWith = (...conflicts) => ({
  params: {
    properties: {
      size: { type: "integer", minimum: 1, maximum: 12, enum: [1, 2, 4, 12], default: 1 },
      style: { type: "string", enum: ["a", "b", "c"], default: "c" },
      extra: { type: "boolean", default: false },
    },
  },
  conflicts: conflicts.map((conditions) => ({ conditions })),
});
const current = { size: 12, style: "a", extra: false, chip_kb: 512 };
const remedy = (...conflicts) => remedyFor(demoWith(...conflicts), current, { extra: true });

test("a number moves to the nearest allowed value, and a choice to its default", () => {
  assert.deepEqual(remedy([is("extra", true), size(5, 12)]), { size: 4 });
  assert.deepEqual(remedy([is("style", "a"), is("extra", true)]), { style: "c" });
});

test("a change that causes another conflict is followed up", () => {
  const conflicts = [
    [is("extra", true), size(5, 12)],
    [size(1, 4), is("style", "a", "c")],
  ];
  assert.deepEqual(remedy(...conflicts), { size: 4, style: "b" });
});

test("nothing is offered without a conflict, or without a way out", () => {
  assert.equal(remedy([is("extra", true), size(1, 2)]), undefined);
  assert.equal(remedy([is("extra", true), size(1, 12)]), undefined);
});
