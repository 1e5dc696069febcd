// `playfield dap`, under Microsoft's test client.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { program, until } from "../daemon.mjs";
import { shared } from "../fixtures.mjs";
import { executable } from "../programs.mjs";
import { folder, game, inFolder, lineOf } from "./game.mjs";

const daemon = await shared();
const threadId = 1;

async function start(t, request, configuration) {
  const adapter = spawn(program, ["dap", "--url", daemon.url], { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(adapter, "close");
  t.after(async () => {
    adapter.stdin.end();
    assert.deepEqual(await exited, [0, null]);
  });
  const client = new DebugClient(program, "dap", "playfield");
  client.defaultTimeout = 30_000;
  client.connect(adapter.stdout, adapter.stdin);
  const editor = {
    client,
    output: "",
    ask: async (command, args) => (await client.send(command, args)).body,
    // Resolves to the stop that follows the request, with the stack.
    async move(command, args) {
      const [{ body }] = await Promise.all([client.waitForEvent("stopped"), editor.ask(command, { threadId, ...args })]);
      const { stackFrames } = await editor.ask("stackTrace", { threadId });
      return { ...body, ...stackFrames[0], stackFrames };
    },
    value: async (expression) => (await editor.ask("evaluate", { expression })).result,
    scope: async (name) => (await editor.ask("scopes", { frameId: 1 })).scopes.find((scope) => scope.name === name),
    parts: async ({ variablesReference }) =>
      Object.fromEntries((await editor.ask("variables", { variablesReference })).variables.map((one) => [one.name, one])),
  };
  client.on("output", ({ body }) => (editor.output += body.output));
  await client.initializeRequest();
  if (request) await Promise.all([client.waitForEvent("initialized"), editor.ask(request, configuration)]);
  return editor;
}

const launchGame = (t) =>
  start(t, "launch", { name: "My game", type: "playfield", program: inFolder("game"), symbols: inFolder("game.elf"), machine: "game" });
const source = { path: inFolder("game.c") };

test("a launched program stops at a line, shows its variables, and steps both ways", async (t) => {
  const editor = await launchGame(t);
  const { breakpoints } = await editor.ask("setBreakpoints", {
    source,
    breakpoints: [{ line: 900 }, { line: lineOf("hurt"), condition: "turns == 2" }],
  });
  assert.deepEqual(breakpoints.map(({ verified }) => verified), [false, true]);
  const stop = await editor.move("configurationDone");
  assert.deepEqual([stop.reason, stop.hitBreakpointIds, stop.source.path], ["breakpoint", [breakpoints[1].id], source.path]);
  assert.deepEqual(stop.stackFrames.slice(0, 2).map(({ name, line }) => [name, line]), [["hurt", lineOf("hurt")], ["_start", lineOf("call")]]);
  assert.ok(editor.output.includes(`${daemon.url}/machines/game\n`), editor.output);
  assert.equal((await daemon.call("source.get", { machine: "game", file: "game.c" })).text, readFileSync(source.path, "utf8"));

  const locals = await editor.scope("Locals");
  const { damage, enemy } = await editor.parts(locals);
  assert.deepEqual([damage.value, damage.type], ["3", "int"]);
  const { data } = await editor.ask("readMemory", { memoryReference: enemy.memoryReference, offset: 2, count: 2 });
  assert.equal(Buffer.from(data, "base64").readInt16BE(), 37);
  const { enemies } = await editor.parts(await editor.scope("Globals"));
  assert.equal((await editor.parts((await editor.parts(enemies))["[1]"])).hp.value, "37");
  assert.equal((await editor.ask("setVariable", { ...locals, name: "damage", value: "2 * 5" })).value, "10");

  assert.equal((await editor.move("stepOut")).name, "_start");
  assert.equal(await editor.value("enemies[1].hp"), "27");
  await editor.ask("setBreakpoints", { source, breakpoints: [{ line: lineOf("count") }] });
  await editor.move("continue");
  assert.equal((await editor.move("next")).line, lineOf("call"));
  assert.equal((await editor.move("stepBack")).line, lineOf("count"));
  assert.equal((await editor.move("reverseContinue")).reason, "breakpoint");
  assert.equal(await editor.value("turns"), "1");
});

test("stopOnEntry stops in the program, and a step ends at a breakpoint on its way", async (t) => {
  const editor = await start(t, "launch", { program: inFolder("game"), symbols: inFolder("game.elf"), stopOnEntry: true });
  const entry = await editor.move("configurationDone");
  assert.deepEqual([entry.reason, entry.name, entry.source.path], ["entry", "_start", source.path]);
  await editor.ask("setBreakpoints", { source, breakpoints: [{ line: lineOf("call") }, { line: lineOf("hurt") }] });
  assert.equal((await editor.move("continue")).line, lineOf("call"));
  const inside = await editor.move("next");
  assert.deepEqual([inside.reason, inside.line], ["breakpoint", lineOf("hurt")]);
  const outside = await editor.move("stepOut");
  assert.deepEqual([outside.reason, outside.name], ["step", "_start"]);
});

test("data, function and instruction breakpoints, disassembly, serial output and a crash", async (t) => {
  const editor = await launchGame(t);
  await editor.ask("setFunctionBreakpoints", { breakpoints: [{ name: "hurt" }] });
  const { reason, instructionPointerReference: memoryReference } = await editor.move("configurationDone");
  assert.equal(reason, "function breakpoint");
  await editor.ask("setFunctionBreakpoints", { breakpoints: [] });

  const { instructions } = await editor.ask("disassemble", { memoryReference, instructionOffset: -2, instructionCount: 5 });
  assert.deepEqual([instructions.length, instructions[2].address, instructions[2].symbol], [5, memoryReference, "hurt"]);
  assert.match(instructions[1].instruction, /^rts/i);
  await editor.ask("setInstructionBreakpoints", { breakpoints: [{ instructionReference: instructions[4].address }] });
  assert.equal((await editor.move("continue")).instructionPointerReference, instructions[4].address);
  await editor.ask("setInstructionBreakpoints", { breakpoints: [] });

  const { dataId } = await editor.ask("dataBreakpointInfo", { ...(await editor.scope("Globals")), name: "turns" });
  await editor.ask("setDataBreakpoints", { breakpoints: [{ dataId, accessType: "write", condition: "turns == 500" }] });
  assert.equal((await editor.move("continue")).reason, "data breakpoint");
  assert.equal(await editor.value("turns"), "500");
  assert.match(editor.output, /!/);
  await editor.ask("setDataBreakpoints", { breakpoints: [] });

  await editor.ask("setVariable", { ...(await editor.scope("Globals")), name: "ending", value: "2" });
  const crash = await editor.move("continue");
  assert.deepEqual([crash.reason, crash.line], ["exception", lineOf("crash")]);
  assert.match(crash.text, /illegal instruction/);
});

test("a IIgs program from ca65 stops at its first line, and its registers can be set", async (t) => {
  writeFileSync(inFolder("count.s"), ".p816\n.a16\n.i16\nstart: ldx #5\nagain: inx\n bra again\n");
  execFileSync("ca65", ["-g", "count.s"], { cwd: folder });
  execFileSync("ld65", ["-t", "none", "-S", "0x2000", "--dbgfile", "count.dbg", "-o", "count.bin", "count.o"], { cwd: folder });
  const editor = await start(t, "launch", { cwd: folder, program: "count.bin", symbols: "count.dbg", model: "iigs", load_address: 0x2000 });
  await editor.ask("setBreakpoints", { source: { path: inFolder("count.s") }, breakpoints: [{ line: 4 }] });
  assert.equal((await editor.move("configurationDone")).line, 4);
  assert.equal((await editor.move("stepIn")).line, 5);
  await editor.ask("setVariable", { ...(await editor.scope("Registers")), name: "X", value: "0x100" });
  await editor.move("next");
  assert.equal((await editor.parts(await editor.scope("Registers"))).X.value, "0x0101");
});

test("steps over and out of a call end when it returns, however long it takes", async (t) => {
  const lines = [".p816", "start: jsr wait", " jsr wait", " bra start", "wait: lda f:$10000", " beq wait", " rts"];
  writeFileSync(inFolder("wait.s"), `${lines.join("\n")}\n`);
  execFileSync("ca65", ["-g", "wait.s"], { cwd: folder });
  execFileSync("ld65", ["-t", "none", "-S", "0x2000", "--dbgfile", "wait.dbg", "-o", "wait.bin", "wait.o"], { cwd: folder });
  const machine = "wait";
  const editor = await start(t, "launch", { cwd: folder, machine, program: "wait.bin", symbols: "wait.dbg", model: "iigs", load_address: 0x2000, stopOnEntry: true });
  const setFlag = (data) => daemon.call("memory.write", { machine, address: 0x10000, data });
  async function outlast(command) {
    await setFlag("AAA=");
    const stop = editor.move(command);
    await until(async () => (await daemon.call("machine.get", { machine })).state === "running");
    await setFlag("AQE=");
    const { reason, line } = await stop;
    return [reason, line];
  }
  assert.equal((await editor.move("configurationDone")).line, 2);
  assert.deepEqual(await outlast("next"), ["step", 3]);
  assert.equal((await editor.move("stepIn")).line, 5);
  assert.deepEqual(await outlast("stepOut"), ["step", 4]);
  assert.equal((await daemon.call("machine.get", { machine })).breakpoints, 0);
});

function writeDisk() {
  mkdirSync(inFolder("disk/s"), { recursive: true });
  writeFileSync(inFolder("disk/s/startup-sequence"), "intro\ngame\n");
  writeFileSync(inFolder("disk/intro"), executable([0x7000, 0x4e75], { intro: 0 })); // moveq #0,d0; rts
  for (const name of ["game", "game.elf"]) copyFileSync(inFolder(name), inFolder(`disk/${name}`));
}

test("a breakpoint in a program that is loaded later waits for it, and misses no hit", async (t) => {
  writeDisk();
  const editor = await start(t, "launch", { cwd: folder, program: "disk" });
  const { breakpoints } = await editor.ask("setBreakpoints", { source, breakpoints: [{ line: lineOf("count") }] });
  assert.equal(breakpoints[0].verified, false);
  const [{ body }, stop] = await Promise.all([editor.client.waitForEvent("breakpoint"), editor.move("configurationDone")]);
  assert.equal(body.breakpoint.id, breakpoints[0].id);
  assert.deepEqual([stop.hitBreakpointIds, stop.source.path, stop.line], [[breakpoints[0].id], source.path, lineOf("count")]);
  assert.equal(await editor.value("turns"), "0");
});

test("so does one on a function of such a program", async (t) => {
  writeDisk();
  const editor = await start(t, "launch", { cwd: folder, program: "disk" });
  await editor.ask("setFunctionBreakpoints", { breakpoints: [{ name: "hurt", condition: "turns == 3" }] });
  const stop = await editor.move("configurationDone");
  assert.deepEqual([stop.reason, stop.name, await editor.value("turns")], ["function breakpoint", "hurt", "3"]);
});

test("it attaches to a running machine, pauses it, and leaves it running", async (t) => {
  const machine = await daemon.create(t, { ...game, paused: false });
  const editor = await start(t);
  await assert.rejects(editor.ask("attach", { machine: "nobody" }), /nobody/);
  await assert.rejects(editor.ask("launch", { program: inFolder("missing") }), /cannot read/);
  await editor.ask("attach", { machine });
  await editor.ask("configurationDone");
  assert.equal((await editor.move("pause")).reason, "pause");
  assert.equal((await daemon.call("machine.get", { machine })).state, "paused");
  await editor.ask("disconnect");
  assert.equal((await daemon.call("machine.get", { machine })).state, "running");
});
