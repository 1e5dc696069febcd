// Call trees, pictures without markers, and why one was late.
import assert from "node:assert/strict";
import test from "node:test";
import { amigaElf, amigaProgram, iigsProgram, slowStarterSource, starter } from "../assemble.mjs";
import { fails, file, shared } from "../fixtures.mjs";
import { cGame, cSource, ca65Game, ca65Source, guiltyLine, merlinGame, merlinSource } from "../late_games.mjs";

const daemon = await shared();

async function run(t, params, frames = 10) {
  const machine = await daemon.create(t, params);
  const call = (method, more) => daemon.call(method, { machine, ...more });
  await call("machine.step", { frames });
  return call;
}

// Every node by its path, having checked that it adds up.
function nodesOf(node, path = "", found = new Map()) {
  const children = node.children.reduce((sum, child) => sum + child.ticks, 0);
  assert.equal(node.ticks, node.self + children);
  for (const child of node.children) {
    found.set(`${path}/${child.name}`, child);
    nodesOf(child, `${path}/${child.name}`, found);
  }
  return found;
}
const pathsOf = async (call) => [...nodesOf((await call("profile.tree")).root).keys()];
const ending = (paths, end) => paths.filter((path) => path.endsWith(end));

test("a tree and a profile count each tick once, and a blit is its starter's", async (t) => {
  const call = await run(t, starter());
  const [{ root }, profile] = [await call("profile.tree"), await call("profile.get")];
  const nodes = nodesOf(root);
  const [blit] = ending([...nodes.keys()], "/erase_ball/(blit)");
  const erase = profile.routines.find(({ name }) => name === "erase_ball");
  assert.ok(erase.for_own_blits > 0.8 * erase.blit_ticks);
  assert.ok(Math.abs(nodes.get(blit).ticks - erase.for_own_blits) < 10);
  const routines = profile.routines.reduce((sum, { ticks }) => sum + ticks, 0);
  assert.deepEqual([root.ticks, routines], [profile.total, profile.total]);
});

test("an interrupt is a root, and tricks with the stack do not confuse the calls", async (t) => {
  const paths = await pathsOf(
    await run(
      t,
      amigaProgram(`
        move.l #vertical_blank,0x6C
        move.w #0xC020,INTENA(a6)
main:   bsr dispatch
        bsr abandon
back:   bsr leaf
        bra main
dispatch: pea handler
        rts
handler: bra tail
tail:   rts
abandon: addq.l #4,sp
        bra back
leaf:   rts
vertical_blank: move.w #0x20,INTREQ(a6)
        bsr music
        rte
music:  rts`),
    ),
  );
  assert.deepEqual(ending(paths, "/music"), ["/vertical_blank/music"]);
  assert.match(ending(paths, "/tail").join(), /^[^,]*\/main\/dispatch\/tail$/);
  assert.match(ending(paths, "/leaf").join(), /^[^,]*\/back\/leaf$/);
  assert.deepEqual(ending(paths, "/abandon/back/leaf"), []);
});

test("the reset is no interrupt", async (t) => {
  const { root } = await (await run(t, cGame()))("profile.tree", { frames: 10 });
  assert.deepEqual([...nodesOf(root).values()].filter(({ kind }) => kind === "interrupt"), []);
});

test("each task keeps its own calls", async (t) => {
  const paths = await pathsOf(
    await run(
      t,
      amigaProgram(`
        lea 0x30000,a5
        move.l #second,-(a5)
first:  bsr think
        bra first
second: bsr draw
        bra second
think:  bsr yield
        rts
draw:   bsr yield
        rts
yield:  exg a5,sp
        rts`),
    ),
  );
  assert.deepEqual(
    ending(paths, "/yield")
      .map((path) => path.split("/").slice(-3).join("/"))
      .sort(),
    ["first/think/yield", "second/draw/yield"],
  );
});

test("without symbols it goes by call targets, even with the stack in the screen", async (t) => {
  const { symbols, ...bare } = iigsProgram(`
loop:   jsr .loword(paint)
        bra loop
paint:  tsx
        lda #$9CFF
        tcs
        pea $1234
        txs
        jsr .loword(leaf)
        rts
leaf:   rts`);
  assert.ok(symbols);
  assert.equal(ending(await pathsOf(await run(t, bare)), "/$020005/$020012").length, 1);
});

test("picture_at counts exactly on every CPU and both cores, and a snapshot keeps it", async (t) => {
  for (const game of [cGame(), { ...cGame(), model: "a1200" }, ca65Game()]) {
    const seen = [];
    for (const core of ["fast", "reference"]) {
      const call = await run(t, { ...game, core, picture_at: "update" }, 30);
      const snapshot = await call("snapshot.save");
      const before = await call("stats.get");
      const restored = await run(t, { snapshot: { name: "saved", data: snapshot.data }, core }, 40);
      const { updates, overruns } = await restored("stats.get");
      seen.push([before.updates, before.overruns, updates - before.updates, overruns]);
    }
    assert.deepEqual(seen[0], seen[1]);
    // The 68020 is fast enough never to be late.
    const [, early, updates, overruns] = seen[0];
    assert.deepEqual([early, overruns], [0, game.model === "a1200" ? 0 : 1]);
    assert.ok(overruns ? updates >= 37 && updates < 40 : updates === 40, `${seen[0]}`);
  }
  await fails(daemon.create(t, { ...cGame(), picture_at: "nowhere" }), -32602, /picture_at/);
});

test("the flight recorder says why, and the blit is blamed on its starter", async (t) => {
  const source = slowStarterSource.replace(".word   400", ".word   20");
  const call = await run(t, { program: file(amigaElf(source)) });
  await fails(call("profile.explain"), -32002, /no picture in the history ended late/);
  await call("recorder.arm");
  const { stop } = await call("machine.step", { frames: 30 });
  assert.match(stop.why, /^tidy_up took \d+ slots more than in a usual picture.* in the blit/);
  await fails(call("profile.explain", { frame: 8 }), -32602, /no picture ended late in frame 8/);
});

test("a late picture is explained without markers, and then exactly", async (t) => {
  for (const [game, source] of [
    [cGame(), cSource],
    [ca65Game(), ca65Source],
  ]) {
    const call = await run(t, game, 70);
    const guess = await call("profile.estimate");
    assert.deepEqual([guess.basis, guess.unsure], ["waits", null]);
    assert.ok(guess.busy < 0.25, `${guess.busy}`);
    const found = await call("profile.explain");
    assert.ok(found.estimate);
    const [{ name, line, callers }] = found.causes;
    assert.deepEqual([name, line, callers.at(-1)], ["rebuild_map", guiltyLine(source), "update"]);
    assert.ok(found.causes[0].ticks > 20 * (found.causes[1]?.ticks ?? 0));

    await call("profile.picture_at", { address: found.picture_at });
    await call("machine.step", { frames: 100 });
    const exact = await call("profile.explain");
    assert.deepEqual([exact.estimate, (await call("stats.get")).overruns], [false, 1]);
    assert.ok(Math.abs(exact.causes[0].ticks / found.causes[0].ticks - 1) < 0.01);
  }
});

test("a game that draws as GTE does is explained, and its pixels are never taken for callers", async (t) => {
  const call = await run(t, merlinGame(), 130);
  const { causes } = await call("profile.explain");
  assert.deepEqual([causes[0].name, causes[0].file, causes[0].line], ["RedrawTiles", "Game.s", guiltyLine(merlinSource)]);

  const field = merlinSource.split("\n").findIndex((line) => line.endsWith("; field")) + 1;
  // Nearly every frame starts with the stack in the screen.
  for (let frame = 127; frame <= 130; frame++) {
    const { root, lines } = await call("profile.tree", { frame });
    const strays = [...nodesOf(root).keys()].filter(
      (path) => !/\/MainLoop(\/Render(\/_BltRange(\/FieldDone)?|\/_DrawSprite)?)?$/.test(path) || /Decoy|Pixels/.test(path),
    );
    assert.deepEqual(strays, []);
    assert.ok(lines.find(({ line }) => line === field).ticks > root.ticks / 2);
  }

  const guess = await call("profile.estimate", { frames: 50 });
  assert.deepEqual([guess.basis, guess.unsure, guess.busy], ["loop", null, 1]);
  await call("profile.picture_at", { address: "Render" });
  await call("machine.step", { frames: 120 });
  const counted = (await call("stats.get")).updates / 2;
  assert.ok(Math.abs(guess.pictures_per_second - counted) <= 0.6, `${guess.pictures_per_second} for ${counted}`);
});

test("the history gives the call stack while the stack is in the screen", async (t) => {
  const call = await run(t, merlinGame(), 30);
  // The code field draws the first, and the sprite the second.
  for (const write of ["$E19C00", "$009000"]) {
    await call("debug.set_breakpoints", { breakpoints: [{ write }] });
    assert.ok((await call("machine.step", { frames: 10 })).stop);
    const [, ...callers] = (await call("debug.stack")).frames;
    assert.deepEqual(callers.map((frame) => frame.function), ["Render", "MainLoop"]);
    assert.ok((await call("debug.evaluate", { expression: "Stack.w", frame: 2 })).value);
  }
});

test("the estimate is unsure of a program that works through a list of chores", async (t) => {
  const chore = "ldy #35\n: ldx #2000\n: dex\nbne :-\ndey\nbne :--\nrts";
  const steps = Array.from({ length: 12 }, (_, i) => `.word .loword(chore${i})`).join("\n");
  const chores = Array.from({ length: 12 }, (_, i) => `chore${i}: ${chore}`).join("\n");
  const code = `ldx #0\nnext: phx\njsr (.loword(chores),x)\nplx\ninx\ninx\nbra next\nchores: ${steps}\n${chores}`;
  const { basis, unsure } = await (await run(t, iigsProgram(code), 80))("profile.estimate");
  assert.equal(basis, "loop");
  assert.match(unsure, /as if it were loading/);
});

test("the estimate is unsure of a program that changes its pace, or starts late", async (t) => {
  // A picture takes a little over two frames, and from the fortieth on half as long again.
  const call = await run(
    t,
    iigsProgram(`
        stz $10
main:   inc $10
        ldy #10
        lda $10
        cmp #40
        bcc :+
        ldy #15
:       jsr .loword(draw)
        bra main
draw:   ldx #2000
:       dex
        bne :-
        dey
        bne draw
        rts`),
    240,
  );
  const judged = (frame, frames) => call("profile.estimate", { frame, frames });
  const [before, across, after] = [await judged(80, 60), await judged(130, 96), await judged(240, 96)];
  assert.deepEqual([before.unsure, after.unsure], [null, null]);
  assert.ok(Math.abs(before.pictures_per_second / after.pictures_per_second - 1.5) < 0.01);
  assert.match(across.unsure, /pace changed/);

  const waits = "moveq #60,d0\n1: move.w #9000,d1\n2: dbra d1,2b\ndbra d0,1b\nloop: bsr wait_for_frame\nbra loop";
  const late = await run(t, amigaProgram(waits), 90);
  assert.match((await late("profile.estimate", { frames: 80 })).unsure, /only part of these frames/);
});

test("the estimate of a slow program agrees with its markers", async (t) => {
  const call = await run(t, { demo: "three-layer" }, 150);
  const before = await call("stats.get");
  await call("machine.step", { frames: 300 });
  const counted = ((await call("stats.get")).updates - before.updates) / 5;
  const { pictures_per_second: rate } = await call("profile.estimate");
  assert.ok(Math.abs(rate - counted) < 0.3, `${rate} for ${counted}`);
});

test("a counted loop over one word is work, and a wait for an interrupt's flag is not", async (t) => {
  const call = await run(
    t,
    amigaProgram(`
        move.l #vertical_blank,0x6C
        move.w #0xC020,INTENA(a6)
wait:   tst.b 0x30000
        beq wait
        sf 0x30000
        move.w #999,d0
count:  add.w 0x30002,d1
        dbra d0,count
        bra wait
vertical_blank: move.w #0x20,INTREQ(a6)
        st 0x30000
        rte`),
  );
  const nodes = nodesOf((await call("profile.tree")).root);
  const [count, wait] = ["/count", "/wait"].map((end) => nodes.get(ending([...nodes.keys()], end)[0]));
  assert.ok(count.self > 10000 && count.idle === 0 && wait.idle > 0.99 * wait.self);
});

test("a wait through a call goes to the function that reads, alike on both cores", async (t) => {
  const program = amigaProgram("wait: bsr pressed\nbne wait\npressed: btst #6,0xBFE001\nrts");
  const trees = [];
  for (const core of ["fast", "reference"]) trees.push(await (await run(t, { ...program, core }))("profile.tree", { frames: 3 }));
  assert.deepEqual(trees[0], trees[1]);
  const nodes = nodesOf(trees[0].root);
  assert.equal(nodes.get(ending([...nodes.keys()], "/wait/pressed")[0]).idle, trees[0].root.ticks);
});

test("a span that starts deep in inlined code has its callers, and its lines add up", async (t) => {
  const call = await run(t, cGame(), 60);
  const { late } = await call("profile.explain");
  // The second of its frames is all spent in the one loop, and so is the end of the first.
  const { root, lines } = await call("profile.tree", { frame: late.frame - late.frames + 2 });
  const nodes = nodesOf(root);
  const [path, ...others] = ending([...nodes.keys()], "/_start/update/rebuild_map");
  assert.deepEqual([nodes.get(path).kind, nodes.get(path).self, others], ["inlined", root.ticks, []]);
  assert.equal(
    lines.reduce((sum, { ticks }) => sum + ticks, 0),
    root.ticks,
  );
});
