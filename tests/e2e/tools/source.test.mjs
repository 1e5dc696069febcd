// Debug information: lines, stacks, variables, expressions and steps, as compilers give them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";
import { build } from "../assemble.mjs";
import { run } from "../daemon.mjs";
import { fails, file, folder, shared, words } from "../fixtures.mjs";
import { merlinProgram } from "../merlin.mjs";

const daemon = await shared();

const game = `
enum mood { CALM, ANGRY = -2 };
struct enemy { short hp; enum mood mood; unsigned alive : 1; int tilt : 3; const char *name; };
struct enemy enemies[3] = {{10, CALM, 1, 2, "bat"}, {20, ANGRY, 1, -3, "ogre"}};
volatile short score;
short grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
float speed = 1.5f;
static inline void wound(struct enemy *victim, short damage) {
    victim->hp -= damage; // wound
    score = damage;
}
__attribute__((noipa)) void fight(short round) {
    short damage = round + 1; // fight
    wound(&enemies[1], damage); // call wound
    score = 0; // fought
}
void _start(void) {
    for (short round = 0;; round++) {
        while (*(volatile char *)0xDFF006 != 100) {}
        fight(round); // call fight
        score = round; // scored
        while (*(volatile char *)0xDFF006 == 100) {}
    }
}`;
const lineOf = (source, mark) => source.split("\n").findIndex((l) => l.endsWith(` ${mark}`)) + 1;
const line = (mark) => lineOf(game, mark);
const gcc = (source, level, output, address = "0x10000") => [
  ...["m68k-linux-gnu-gcc", "-m68000", level, "-g", "-nostdlib", "-static", "-x", "c", source],
  ...[`-Wl,-Ttext=${address},--build-id=none,-N`, "-o", output],
];
const compile = (level) => build(game, [gcc("code.s", level, "game")], "game")[0];
const programs = { "-O0": compile("-O0"), "-O2": compile("-O2") };

async function start(t, params) {
  const machine = await daemon.create(t, params);
  const call = (method, more) => daemon.call(method, { machine, ...more });
  call.stopAt = async (address) => {
    await call("debug.set_breakpoints", { breakpoints: [{ address }] });
    assert.equal((await call("machine.step", { frames: 60 })).stop.reason, "breakpoint");
  };
  call.stack = async () => (await call("debug.stack")).frames.map((f) => [f.function, f.line]);
  call.text = async (expression, frame) => (await call("debug.evaluate", { expression, frame })).text;
  call.step = async (unit, count) =>
    (await call("debug.step", { unit: `source_${unit}`, count })).next.line;
  return call;
}

test("a watchpoint's condition means by a name what each writer does", async (t) => {
  const source = `volatile short score, n = 1000;
    void first(short n) { score = n; }
    void second(void) { score = 0; }
    void _start(void) { for (short i = 0;; i++) second(), first(i); }`;
  const call = await start(t, { program: file(build(source, [gcc("code.s", "-O0", "game")], "game")[0]) });
  await call("debug.set_breakpoints", { breakpoints: [{ write: "score", condition: "n == 5" }] });
  await call("machine.step", { frames: 60 });
  assert.deepEqual([(await call.stack())[0][0], await call.text("score")], ["first", "5"]);
});

for (const [level, program] of Object.entries(programs)) {
  test(`a condition at ${level} sees the locals of the place where it is met`, async (t) => {
    const call = await start(t, { program: file(program) });
    const condition = "damage == 7 && victim->hp < 20";
    await call("debug.set_breakpoints", { breakpoints: [{ address: `code.s:${line("wound")}`, condition }] });
    await call("machine.step", { frames: 60 });
    assert.deepEqual([await call.text("damage"), await call.text("enemies[1].hp")], ["7", "-1"]);
  });

  test(`C at ${level} has a stack, variables and steps by line`, async (t) => {
    const call = await start(t, { program: file(program) });
    for (let round = 0; round < 3; round++) await call.stopAt(`code.s:${line("wound")}`);
    assert.deepEqual((await call.stack()).slice(0, 3), [
      ["wound", line("wound")],
      ["fight", line("call wound")],
      ["_start", line("call fight")],
    ]);
    assert.equal((await call("debug.stack")).frames[0].inlined, level === "-O2");
    assert.deepEqual(
      [await call.text("damage"), await call.text("round", 1), await call.text("round", 2)],
      ["3", "2", "2"],
    );
    const { variables } = await call("debug.variables", { frame: 1 });
    assert.deepEqual(variables.map(({ name }) => name).sort(), ["damage", "round"]);

    await call.step("out");
    assert.equal((await call.stack())[0][0], "fight");
    await call.step("out");
    assert.equal((await call.stack())[0][0], "_start");
    await call.stopAt(`code.s:${line("call fight")}`);
    assert.equal(await call.step("over"), line("scored"));
    assert.equal(await call.step("over", -1), line("call fight"));
    await call.step("into");
    assert.equal((await call.stack())[0][0], "fight");
    for (let i = 0; i < 2 && (await call.stack())[0][1] !== line("call wound"); i++)
      await call.step("over");
    assert.deepEqual((await call.stack())[0], ["fight", line("call wound")]);
    assert.equal(await call.step("over"), line("fought"));
    assert.equal(await call.step("out", -1), line("call fight"));
  });
}

test("expressions are C's, and name places", async (t) => {
  const call = await start(t, { program: file(programs["-O2"]) });
  await call.stopAt("fight");
  for (const [expression, text] of Object.entries({
    "enemies[1].hp * 2 + 1": "41",
    "enemies[1].mood": "ANGRY",
    "enemies[1].mood == ANGRY && enemies->alive": "1",
    "(enemies + 1)->tilt": "-3",
    "*enemies[1].name": "111 'o'",
    grid: "{{1, 2, 3}, {4, 5, 6}}",
    "&grid[1][1] - grid[0]": "4",
    "speed * 3": "4.5",
    "(unsigned char)-1 + sizeof(struct enemy) - sizeof enemies[0]": "255",
    "0 && 1 / 0 ? 1 : $10 >> 1": "8",
    "pc == fight": "1",
    "((struct enemy *)&enemies)[1].hp": "20",
  }))
    assert.equal(await call.text(expression), text, expression);
  assert.match(await call.text("enemies[0].name"), /^\$\w+ "bat"$/);
  for (const [expression, message] of Object.entries({
    "enemies[1].mp": /struct enemy has no member "mp"/,
    "score = 1": /cannot assign/,
    "1 / (score - score)": /divides by zero/,
    "enemies[": /expected a name or a number at the end/,
    nobody: /"nobody"/,
  }))
    await fails(call.text(expression), -32602, message);

  const parts = await call("debug.variables", { expression: "enemies", start: 1, count: 1 });
  assert.deepEqual([parts.total, parts.variables[0].expression], [3, "enemies[1]"]);
  for (const [address, bytes] of [["enemies[1].hp", 20], ["grid+4", 3]])
    assert.equal((await call("memory.read", { address, length: 2 })).data, file(words(bytes)).data);
  await fails(call("memory.read", { address: "other.c:3", length: 2 }), -32602, /"other.c"/);

  const saved = await start(t, { snapshot: await call("snapshot.save") });
  assert.deepEqual(await saved.stack(), await call.stack());
});

test("damaged DWARF is reported, and the program runs", async (t) => {
  const commands = [
    gcc("code.s", "-O2", "game"),
    ["m68k-linux-gnu-objcopy", "--update-section", ".debug_info=code.s", "game"],
  ];
  const call = await start(t, { program: file(build(game, commands, "game")[0]) });
  await call.stopAt("fight");
  assert.match((await call("source.list")).problems[0], /DWARF is damaged/);
  assert.deepEqual((await call.stack())[1], ["_start", null]);
});

test("functions that the linker discards lend no lines to a program at address 0", async (t) => {
  const source = `#define a (*(volatile short *)0x40000)
    void unused(void) { a = 1;
      a = 2;
      a = 3; a = 4; a = 5; a = 6; }
    void _start(void) {
      for (;;) {
        a += 7;
        a *= 9;
      }
    }`;
  const commands = [
    [...gcc("code.s", "-O1", "game.elf", "0"), "-fno-asynchronous-unwind-tables", "-ffunction-sections", "-Wl,--gc-sections"],
    ["m68k-linux-gnu-objcopy", "-O", "binary", "game.elf", "code"],
  ];
  const [elf, code] = build(source, commands, "game.elf", "code");
  const call = await start(t, { program: file(hunkFile(code)), symbols: file(elf) });
  await call.stopAt("code.s:7");
  assert.equal(await call.step("over"), 8);
  const { lines } = await call("source.get", { file: "code.s" });
  assert.deepEqual(lines.filter((one) => one.line < 5), []);
});

const longs = (...values) => words(...values.flatMap((value) => [value >> 16, value & 0xffff]));
function hunkFile(code, ...blocks) {
  const size = Math.ceil(code.length / 4);
  const debug = blocks.flatMap((block) => [longs(0x3f1, block.length / 4), block]);
  const padding = Buffer.alloc(-code.length & 3);
  return Buffer.concat([longs(0x3f3, 0, 1, 0, 0, size, 0x3e9, size), code, padding, ...debug, longs(0x3f2)]);
}

test("an executable's line hunks give its lines", async (t) => {
  const code = words(0x6102, 0x60fc, 0x4e71, 0x4e75); // bsr, bra, nop, rts
  const block = (tag, name, rest) => Buffer.concat([longs(0), Buffer.from(tag), longs(1), Buffer.from(name), rest]);
  const program = hunkFile(
    code,
    block("LINE", "a.s\0", longs(3, 0, 4, 2)),
    block("HCLN", "b.s\0", Buffer.from([0, 0, 0, 2, 0, 1, 0, 4, 1, 2, 0, 0])),
  );
  const call = await start(t, { program: file(program) });
  await call.stopAt("b.s:257");
  const { frames } = await call("debug.stack");
  assert.deepEqual(frames.slice(0, 2).map((f) => `${f.file}:${f.line}`), ["b.s:257", "a.s:3"]);
});

test("an ELF file beside an executable in a folder is moved to where that was loaded", async (t) => {
  const source = `__attribute__((noipa)) static void idle(short turn);
    __attribute__((section(".text.startup"))) void _start(void) { for (;;) idle(7); }
    static void idle(short turn) {
        *(volatile short *)0xDFF180 = turn; // idle
    }`;
  const commands = [
    [...gcc("code.s", "-O1", "game.elf", "0"), "-mpcrel", "-fno-asynchronous-unwind-tables"],
    ["m68k-linux-gnu-objcopy", "-O", "binary", "game.elf", "code"],
  ];
  const [elf, code] = build(source, commands, "game.elf", "code");
  const files = [file(hunkFile(code), "game.exe"), file(elf, "game.elf")];
  const call = await start(t, { files, start: "game.exe" });
  await call.stopAt(`code.s:${lineOf(source, "idle")}`);
  assert.deepEqual((await call.stack()).slice(0, 2), [["idle", 4], ["_start", 2]]);
  assert.equal(await call.text("turn"), "7");
  assert.deepEqual((await call("source.list")).problems, []);

  const longer = file(hunkFile(Buffer.concat([code, words(0, 0, 0, 0)])), "game.exe");
  const cut = file(elf.subarray(0, -100), "game.elf");
  for (const [faulty, message] of [[[longer, files[1]], /one build/], [[files[0], cut], /truncated/]]) {
    const other = await start(t, { files: faulty, start: "game.exe" });
    await other("machine.step", { frames: 20 });
    assert.equal((await other("machine.get")).state, "paused");
    assert.match((await other("source.list")).problems[0], message);
  }
});

const assembly = `.p816
.a16
.i16
.macro twice
        inx
        inx
.endmacro
.proc main
again:  pha
        jsl draw ; call draw
        pla ; drawn
        bra again
.endproc
.proc draw
        phx
        phb
        jsr .loword(plot) ; call plot
        plb
        plx
        rtl
.endproc
plot:   pha
@dot:   twice ; dot
        pla
        rts
lives:  .word 3`;

test("ld65's debug file gives lines, local labels and variables", async (t) => {
  const commands = [
    ["ca65", "-g", "code.s"],
    ["ld65", "-t", "none", "-S", "0x2000", "--dbgfile", "code.dbg", "-o", "code.bin", "code.o"],
  ];
  const [program, debug] = build(assembly, commands, "code.bin", "code.dbg");
  const params = { model: "iigs", program: file(program), load_address: 0x2000 };
  const call = await start(t, { ...params, symbols: file(debug) });
  const at = (mark) => lineOf(assembly, mark);
  await call.stopAt("plot::@dot");
  assert.deepEqual(await call.stack(), [
    ["plot", at("dot")],
    ["draw", at("call plot")],
    ["main", at("call draw")],
  ]);
  assert.equal(await call.text("lives + 1"), "4");
  assert.equal(await call.step("over"), at("dot") + 1);
  assert.equal(await call.step("out", 2), at("drawn"));
  assert.equal(await call.step("over", -1), at("call draw"));

  const cut = await start(t, { ...params, symbols: file(debug.subarray(0, debug.length / 2)) });
  assert.match((await cut("source.list")).problems[0], /link again/);
});

test("Merlin 32's listing gives lines", async (t) => {
  const listing = `------+
 Line | # File Line |
 1 | 1 my game.s 7 | Code | 00 | | 1 | 00/2000 : EA | top nop
 2 | 1 my game.s 9 | Code | 00 | | 2 | 00/2001 : 80 FD |  bra top\n`;
  const program = file([0xea, 0x80, 0xfd]);
  const call = await start(t, { model: "iigs", program, load_address: 0x2000, symbols: file(listing) });
  await call.stopAt("my game.s:8");
  assert.deepEqual(await call.stack(), [["top", 9]]);
});

test("Merlin 32's equates and dummy sections are constants", async (t) => {
  // The values are those that Merlin 32 assembled for these operands.
  const equates = {
    "2+3*4": 14, "{2+3}*4+1*2": 22, "10-2-3": 5, "20/2/5": 2, "8&12*2": 16, "4!5+1": 2, "1.2&2": 2,
    "%1010_1010": 0xaa, "'A'+1": 0x42, '"A"': 0xc1, "#$12": 0x12, "$FFFFFFFF": -1, "done-top+speed": 0x13,
  };
  const row = (type, size, address, text) => ` 1 | 1 game.s 1 | ${type} | 00 | | ${size} | 00/${address} | ${text}\n`;
  const listing = [
    "------+\n Line |\n",
    row("Code", 1, "2000", "top nop"),
    row("Dum", 2, "0012", "speed ds 2"),
    ...[...Object.keys(equates), "1/0", "{1", "nowhere+1"].map((operand, i) => row("Equivalence", 0, "2001", `K${i} equ ${operand}`)),
    row("Code", 2, "2001", "done bra top"),
  ];
  const program = file([0xea, 0x80, 0xfd]);
  const call = await start(t, { model: "iigs", program, load_address: 0x2000, symbols: file(listing.join("")) });
  const values = Object.values(equates);
  for (const [i, value] of values.entries()) assert.equal((await call("debug.evaluate", { expression: `K${i}` })).value, value);
  for (let i = 0; i < 3; i++) await fails(call.text(`K${values.length + i}`), -32602, /K\d+/);
  assert.equal(await call.text("speed"), "18");
});

test("Merlin 32's labelled data is variables", async (t) => {
  const code = `top lda #5
 sta lives
 sta table+4
done bra done
lives ds 2
table
 dw 1,2
 dw 3
room ds 9
after rts`;
  const call = await start(t, merlinProgram("game.s", code));
  // A watchpoint takes the whole of one.
  await call("debug.set_breakpoints", { breakpoints: [{ write: "table", condition: "table[2] == lives" }] });
  assert.equal((await call("machine.step", { frames: 60 })).stop.write.place, "top+$6");
  const { variables } = await call("debug.variables", { scope: "globals" });
  assert.deepEqual(variables.map(({ name, type }) => `${type} ${name}`), ["word lives", "word[3] table", "byte[9] room"]);
  assert.deepEqual([await call.text("lives"), await call.text("table")], ["5", "{1, 2, 5}"]);
});

test("open sends the project's source files, and no others", async (t) => {
  const root = await folder(t);
  const cwd = join(root, "project");
  await mkdir(join(cwd, "build"), { recursive: true });
  const others = ["../outside.c", "link.c", ".hidden.c", "keys.pem"];
  for (const name of others.filter((other) => other !== "link.c"))
    await writeFile(join(cwd, name), "secret");
  await symlink("../outside.c", join(cwd, "link.c"));
  const claims = others.map((name, i) => `#line 1 "${name}"\nvoid f${i}(void) {}`);
  await writeFile(join(cwd, "game.c"), [game, ...claims].join("\n"));
  const [tool, ...options] = gcc("game.c", "-O0", "build/game");
  execFileSync(tool, options, { cwd, stdio: "pipe" });

  await run(["open", "build/game", "name=project", "paused=true", "--url", daemon.url], { cwd });
  t.after(() => daemon.call("machine.destroy", { machine: "project" }));
  const { files } = await daemon.call("source.list", { machine: "project" });
  assert.equal(files.length, 1 + others.length);
  assert.deepEqual(files.filter((f) => f.has_text).map((f) => f.name), ["game.c"]);
  const { text } = await daemon.call("source.get", { machine: "project", file: "game.c" });
  assert.equal(text, await readFile(join(cwd, "game.c"), "utf8"));
});
