// The viewer's 65816 disassembler, against the assembler that builds the guests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { importSource } from "./source.mjs";

const { disassemble } = await importSource("readings/disassembler.ts");
const ORIGIN = 0x4000;

const textOf = (bytes, origin = ORIGIN) =>
  disassemble(Buffer.from(bytes.replaceAll(" ", ""), "hex"), origin).map(({ text }) => text);

function assemble(t, lines) {
  const cwd = mkdtempSync(join(tmpdir(), "playfield-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const prologue = [".p816", ".smart", ".a16", ".i16", `.org ${ORIGIN}`];
  writeFileSync(join(cwd, "code.s"), [...prologue, ...lines, ""].join("\n"));
  execFileSync("ca65", ["code.s"], { cwd });
  execFileSync("ld65", ["-t", "none", "-o", "code.bin", "code.o"], { cwd });
  return readFileSync(join(cwd, "code.bin"));
}

test("ca65 turns the listing of every opcode, at every register width, back into it", (t) => {
  const code = [];
  for (const narrow of [0x00, 0x10, 0x20, 0x30]) {
    for (let opcode = 0; opcode < 256; opcode++) {
      // Whatever the opcode leaves of these three bytes is an instruction of one byte each.
      code.push(0xc2, 0x30, 0xe2, narrow, opcode, 0xe8, 0x1a, 0x3a);
    }
  }
  const lines = disassemble(Uint8Array.from(code), ORIGIN).map(({ text }) => text);
  assert.deepEqual(assemble(t, lines), Buffer.from(code));
  assert.ok(!lines.some((line) => line.startsWith(".byte")));
});

test("constants are 16 bits wide until SEP, and again after REP", () => {
  assert.deepEqual(textOf("a93412 e220 a956 a27856 c220 a90100"), [
    "lda #$1234",
    "sep #$20",
    "lda #$56",
    "ldx #$5678",
    "rep #$20",
    "lda #$0001",
  ]);
});

test("a branch wraps within its bank, and a cut instruction is shown as bytes", () => {
  assert.deepEqual(textOf("80fc 82f0ff f412", 0x020000), [
    "bra $FFFE",
    "brl $FFF5",
    ".byte $F4,$12",
  ]);
});
