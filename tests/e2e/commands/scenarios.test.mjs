// playfield run.
import assert from "node:assert/strict";
import { mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import test from "node:test";
import Ajv from "ajv";
import { PNG } from "pngjs";
import { amigaElf, iigsProgram, slowStarterSource } from "../assemble.mjs";
import { run } from "../daemon.mjs";
import { amiga, bytesOf, fails, file, folder, shared } from "../fixtures.mjs";
import { cGame } from "../late_games.mjs";
import { colourForms, greyForms } from "../png_forms.mjs";
import { m68k } from "../programs.mjs";

const daemon = await shared();
const slowStarter = amigaElf(slowStarterSource);
const bobs = (...steps) => ({ machine: { demo: "fast-bobs" }, steps });
const stats = (expect) => ({ call: "stats.get", expect });

// Writes files, of which objects become JSON, and resolves to a way to run playfield among them.
async function place(t, files) {
  const cwd = await folder(t);
  const play = (...words) => run(["run", ...words], { cwd });
  play.read = (name) => readFile(join(cwd, name));
  play.list = (name) => readdir(join(cwd, name));
  play.write = async (name, content) => {
    await mkdir(dirname(join(cwd, name)), { recursive: true });
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    await writeFile(join(cwd, name), isRaw ? content : JSON.stringify(content, null, 1));
  };
  for (const [name, content] of Object.entries(files)) await play.write(name, content);
  return play;
}

test("folders, matrices and shards run, in process and on a daemon", async (t) => {
  const play = await place(t, {
    "all/a.json": {
      name: "bobs",
      machine: { demo: "fast-bobs" },
      matrix: { count: [1, 2], core: ["fast", "reference"] },
      steps: [
        { frames: 20, budget: { overruns: 0, "zones.9": 0 } },
        { call: "machine.clone", expect: { "params.count": { min: 1, max: 2 } } },
      ],
    },
    "all/deep/B.JSON": {
      matrix: [
        { width: 32, words: 3 },
        { width: 16, words: 2 },
      ],
      steps: [
        {
          call: "plan.bob",
          params: { width: "${width}", height: 8 },
          expect: { "blit.words": { equals: "${words}" } },
        },
      ],
    },
    "all/.hidden/c.json": "{",
    "all/notes.txt": "{",
    "all/scenario.schema.json": "{",
  });
  for (const where of [[], ["--url", daemon.url]]) {
    const { status, stdout, stderr } = await play("all", ...where);
    assert.deepEqual([status, stderr], [0, ""], stdout);
    assert.match(stdout, /passed bobs \[count=2 core=reference\][^]*^6 passed, 0 failed$/m);
  }
  assert.deepEqual(
    [await play.list("."), (await daemon.call("machine.list")).machines],
    [["all"], []],
  );
  const names = async (shard) =>
    (await play("all", "--shard", shard)).stdout.match(/(?<=^passed ).*(?= \()/gm) ?? [];
  const shards = await Promise.all(["0/4", "1/4", "2/4", "3/4"].map(names));
  assert.deepEqual(shards.flat().sort(), (await names("0/1")).sort());
  assert.equal((await play("all", "--shard", "7/8")).status, 0);
});

test("a failure names the routines that were inlined", async (t) => {
  const machine = { program: { path: "game.elf" }, picture_at: "update" };
  const play = await place(t, {
    "game.elf": bytesOf(cGame().program),
    "late.json": { machine, steps: [{ frames: 100, budget: { overruns: 0 } }] },
  });
  assert.match((await play("late.json")).stdout, /why it was late: rebuild_map took .*\n +routine rebuild_map: \d+ slots\n/);
});

test("a failure names its step, values and first bad frame, and leaves evidence", async (t) => {
  const machine = { program: { path: "../game.elf" } };
  const name = `<b>"late" & \u0007 ]]>`;
  const play = await place(t, {
    "game.elf": slowStarter,
    "ci/budget.json": {
      name,
      machine,
      steps: [{ name: "a minute", frames: 3000, budget: { overruns: 0 } }],
    },
    "ci/count.json": {
      machine,
      steps: [{ call: "machine.step", params: { frames: 1500 } }, stats({ overruns: 0 })],
    },
  });
  const { status, stdout } = await play("ci", "--out", "out", "--junit", "reports/junit.xml");
  assert.equal(status, 1);
  const [, frame] =
    /ci\/budget.json:13:5: step 1: "a minute": overruns: expected 0, actual 1; first bad frame (\d+)/.exec(
      stdout,
    ) ?? assert.fail(stdout);
  assert.match(
    stdout,
    new RegExp(
      `step 2: stats.get: overruns: expected 0, actual 3; first bad frame ${frame}\n +why it was late: tidy_up took`,
    ),
  );
  assert.match(stdout, /longest blit: D, 40 words by 900, \d+ slots, started at tidy_up\+/);
  assert.ok(!stdout.includes("\u0007"));

  assert.deepEqual(await play.list("out/1-b-late"), [
    "bus-map.png",
    "clip.webm",
    "difference.png",
    "machine.snapshot",
    "picture.png",
  ]);
  const restored = await daemon.create(t, {
    snapshot: file(await play.read("out/1-b-late/machine.snapshot")),
  });
  const capture = await daemon.call("screen.capture", { machine: restored });
  assert.deepEqual(
    [capture.frame, capture.png],
    [Number(frame), (await play.read("out/1-b-late/picture.png")).toString("base64")],
  );
  assert.equal(
    (await daemon.call("profile.get", { machine: restored, frames: 2 })).routines[0].name,
    "tidy_up",
  );

  const [junit, page] = [
    String(await play.read("reports/junit.xml")),
    String(await play.read("out/report.html")),
  ];
  assert.match(junit, /tests="2" failures="2" errors="0"/);
  for (const report of [junit, page])
    assert.ok(report.includes("&#60;b&#62;&#34;late&#34; &#38; \uFFFD ]]&#62;"));
  assert.deepEqual(
    new Set(page.match(/(src|href)="[^,"]*/g)),
    new Set(['src="data:image/png;base64', 'src="data:video/webm;base64']),
  );
});

test("expectations hold or fail as they say", async (t) => {
  const hello = iigsProgram("lda #'H'\nsta f:$C03B\nlda #'i'\nsta f:$C03B\npf_fail 9\nstp");
  const serial = (text) => ({
    machine: hello,
    steps: [{ frames: 10 }, { call: "serial.read", expect: { text } }],
  });
  const cases = [
    [serial({ contains: "i", matches: "^H.*i", not: "" }), 0, /1 passed/],
    [serial({ contains: "bye" }), 1, /text: expected {"contains": "bye"}, actual "H/],
    [serial({ matches: "^i" }), 1, /the machine halted: the CPU executed STP/],
    [
      bobs({ frames: 20 }, stats({ total: 71051.0, "used.blitter": { min: 30000 } })),
      1,
      /used.blitter: expected {"min": 30000}, actual \d+/,
    ],
    [
      bobs(
        { frames: 20 },
        { call: "history.get", expect: { frames: { length: 20 }, "frames.-1.frame": 20 } },
      ),
      0,
      /1 passed/,
    ],
    [
      { machine: { model: "a500" }, steps: [{ frames: 5 }, stats({ overruns: { max: 0 } })] },
      1,
      /actual null \(the program has written no marker/,
    ],
    [
      { machine: { model: "a500" }, steps: [{ frames: 5, budget: { overruns: 0 } }] },
      1,
      /actual null.*frame 5/,
    ],
    [
      { machine: hello, steps: [{ frames: 50, budget: { total: { min: 1 } } }] },
      1,
      /step 1: machine.step: the machine halted/,
    ],
    [
      { machine: hello, steps: [{ frames: 50, until: { verdict: true } }] },
      1,
      /expected a pass, actual failure code 9/,
    ],
    [
      bobs({ frames: 5, until: { serial: "ready" } }),
      1,
      /the frames ran out: expected {"serial": "ready"}, actual ""; first bad frame 5/,
    ],
  ];
  for (const [scenario, status, message] of cases) {
    const result = await (await place(t, { "s.json": scenario }))("s.json");
    assert.equal(result.status, status, result.stdout);
    assert.match(result.stdout, message);
  }
});

test("reference pictures are written by --update, and compared by their pixels", async (t) => {
  const scenario = (frames) => ({
    ...bobs({ frames }, { picture: "shots/${mode}.png" }),
    matrix: { mode: ["copy"] },
  });
  const play = await place(t, { "s.json": scenario(30) });
  assert.match((await play("s.json")).stdout, /cannot read shots\/copy.png.*--update writes it/);
  assert.match((await play("s.json", "--update")).stdout, /wrote shots\/copy.png/);
  const resaved = PNG.sync.write(PNG.sync.read(await play.read("shots/copy.png")), {
    colorType: 6,
  });
  await play.write("shots/copy.png", resaved);
  assert.equal((await play("s.json", "--update")).status, 0);
  assert.deepEqual(await play.read("shots/copy.png"), resaved);

  await play.write("s.json", scenario(31));
  const { status, stdout } = await play("s.json");
  const evidence = "playfield-results/1-s-json-mode-copy";
  const { data } = PNG.sync.read(await play.read(`${evidence}/difference.png`));
  const red = data.filter((byte, i) => i % 4 === 0 && byte === 255).length;
  assert.ok(status === 1 && red > 0 && stdout.includes(`differs in ${red} pixels`), stdout);
  assert.deepEqual(await play.read(`${evidence}/expected.png`), resaved);
  await play.write("s.json", scenario(30));
  assert.deepEqual(
    [(await play("s.json")).status, await play.list("playfield-results")],
    [0, ["report.html"]],
  );
});

test("a reference that was saved again in another form passes if its pixels are the same", async (t) => {
  const grey = amiga(...m68k.word(0x555, 0xdff180), ...m68k.rest);
  for (const [machine, forms] of [
    [{ demo: "fast-bobs" }, colourForms],
    [grey, greyForms],
  ]) {
    const scenario = (names) => ({ machine, steps: [{ frames: 20 }, ...names.map((picture) => ({ picture }))] });
    const play = await place(t, { "s.json": scenario(["first.png"]) });
    await play("s.json", "--update");
    const picture = PNG.sync.read(await play.read("first.png"));
    const files = forms(picture);
    picture.data[0] ^= 1;
    files.push(forms(picture).at(-1));
    for (const [i, bytes] of files.entries()) await play.write(`${i}.png`, bytes);
    await play.write("s.json", scenario(files.map((_, i) => `${i}.png`)));
    assert.match((await play("s.json")).stdout, new RegExp(`${files.length - 1}.png, actual differs in 1 pixels`));
  }
});

test("a whole number may be written as a real anywhere", async (t) => {
  const play = await place(t, {
    "s.json": `{"version": 1.0, "description": "\${plain} text", "machine": {"demo": "fast-bobs", "chip_kb": 512.0},
      "steps": [{"frames": 3e1, "until": {"address": 0.0, "size": 2.0, "value": {"min": 0.0}}}, {"frames": 2.0},
        {"call": "profile.get", "expect": {"frames.0.line_ticks": [227.0, 227.0]}}]}`,
    "t.json": `{"machine": {"demo": "maze"}, "matrix": {"n": [2.0]},
      "steps": [{"frames": "\${n}"}, {"picture": "\${n}.png"}]}`,
  });
  assert.match((await play(".", "--update")).stdout, /wrote \S*2.png[^]*2 passed, 0 failed/);
});

test("unusable input is an error with its file and place, whatever the line ends", async (t) => {
  const step = (text) =>
    `{"machine": {"demo": "maze"}, "name": "é",\n "steps": [{"frames": 1},\n  ${text}]}`;
  const cases = [
    ['{\n "setps": []}', /^s.json:2:2: unknown key "setps"; a scenario takes .*steps/],
    ['{"steps": [}', /^s.json:1:12: this is not JSON/],
    ['{"steps": [{"frames": 1},\n]}', /^s.json:2:1: .*remove the comma/],
    ['{\n// the title\n}', /^s.json:2:1: .*cannot have comments/],
    ['{"name": "a", "name": "b"}', /duplicate/],
    ["[]", /must be an object/],
    ["{}", /needs steps/],
    ['{"version": 2, "new": 1}', /^s.json:1:2: .*newer Playfield/],
    [step('{"call": "stats.get", "expcet": {}}'), /^s.json:3:25: step 2: unknown key "expcet"/],
    [step('{"call": "stats.got"}'), /^s.json:3:4: step 2: unknown method "stats.got"/],
    [
      step('{"call": "machine.step", "params": {"frame": 1}}'),
      /^s.json:3:39: step 2: unknown parameter "frame"/,
    ],
    [
      step('{"call": "stats.get", "expect": {"total": 1, "overrun": 0}}'),
      /^s.json:3:48: step 2: stats.get: the result has no field "overrun".*overruns/,
    ],
    [
      step('{"call": "stats.get", "expect": {"total": {"maks": 1}}}'),
      /^s.json:3:36: step 2: unknown test "maks"/,
    ],
    [step('{"call": "stats.get", "expect": {}}'), /expects nothing/],
    [
      step('{"frames": 1, "budget": {"used.blit": 0}}'),
      /^s.json:3:3: step 2: .*no field "used.blit"/,
    ],
    [step('{"budget": {"overruns": 0}}'), /just one of call, frames and picture/],
    [
      '{"machine": {"demo": "maze", "params": {"cuont": 1}}, "steps": [{"frames": 1}]}',
      /^s.json:1:2: .*"cuont"/,
    ],
    [
      '{"machine": {\n"program": "lost.exe"}, "steps": [{"frames": 1}]}',
      /^s.json:2:1: cannot read lost.exe/,
    ],
    ['{"steps": [{"frames": 1}]}', /needs a machine/],
    ['{"matrix": {"n": [1]}, "steps": [{"frames": "${m}"}]}', /1:34: step 1: \${m} is not defined; the matrix has n$/],
    [step('{"frames": "${k}"}'), /^s.json:3:3: step 2: \${k} is not defined; give it a value in a matrix/],
    [step('{"picture": "${k}.png"}'), /\${k} is not defined/],
    [step('{"frames": 1.5}'), /frames must be an integer.*not 1.5/],
  ];
  const play = await place(t, {});
  for (const [text, message] of cases) {
    for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`]) {
      await play.write("s.json", saved);
      const { status, stdout } = await play("s.json");
      assert.equal(status, 2, stdout);
      assert.match(stdout.split("\n")[1].trim(), message);
    }
  }
  await play.write("s.json", Buffer.from("\uFEFF{}", "utf16le"));
  assert.match((await play("s.json")).stdout, /UTF-16; save it as UTF-8/);
  await play.write("empty/notes.txt", "");
  for (const words of [[], ["empty"], ["lost.json"], ["s.json", "--shard", "2/2"]])
    assert.equal((await play(...words)).status, 2);
});

test("the schema takes the shipped scenarios, and finds misspelt keys", async () => {
  const fits = new Ajv({ strict: false }).compile(
    JSON.parse((await run(["run", "--schema"])).stdout),
  );
  const shipped = new URL("../../scenarios/", import.meta.url);
  for (const name of (await readdir(shipped)).filter((one) => one.endsWith(".json")))
    assert.ok(
      fits(JSON.parse(await readFile(new URL(name, shipped)))),
      `${name}: ${JSON.stringify(fits.errors)}`,
    );
  assert.ok(
    fits({ machine: { program: "game.exe" }, steps: [{ frames: 1, until: { serial: "x" } }] }),
  );
  const wrong = [
    { call: "stats.got" },
    { call: "machine.step", params: { frame: 1 } },
    stats({ total: { maks: 1 } }),
    { frames: 1, until: { seriel: "x" } },
  ];
  for (const step of wrong) assert.ok(!fits(bobs(step)));
});

test("a recording replays exactly, even with a stop in mid-frame and a reset", async (t) => {
  const machine = await daemon.create(t, { demo: "maze" });
  const call = (method, params) => daemon.call(method, { machine, ...params });
  await call("machine.step", { frames: 60 });
  await fails(call("recording.stop"), -32002, /not being recorded/);
  await call("recording.start");
  await call("machine.step", { frames: 3 });
  await call("machine.reset");
  await call("machine.step", { frames: 60 });
  await call("debug.step", { unit: "line", count: 5 });
  await call("input.joystick", { down: true, fire: true });
  await fails(call("history.rewind", { frame: 55 }), -32002, /recording.stop first/);
  await call("machine.resume");
  await call("input.joystick", { right: true });
  await call("machine.step", { frames: 20 });
  const scenario = JSON.parse(bytesOf(await call("recording.stop")));
  scenario.steps.push({ call: "machine.digest", expect: await call("machine.digest") });
  const play = await place(t, { "s.json": scenario });
  assert.match((await play("s.json")).stdout, /1 passed/);
  await play.write("s.json", {
    ...scenario,
    steps: scenario.steps.filter((step) => !step.params?.right).slice(0, -1),
  });
  assert.match((await play("s.json")).stdout, /screen.capture: hash: expected/);
});

test("a recording that ends at a breakpoint checks the picture of that frame", async (t) => {
  for (const [demo, model] of [
    ["fast-bobs", "a500"],
    ["fast-bobs", "a1200"],
    ["three-layer", "iigs"],
  ]) {
    const machine = await daemon.create(t, { demo, model });
    const call = (method, params) => daemon.call(method, { machine, ...params });
    await call("machine.step", { frames: 60 });
    await call("debug.set_breakpoints", { breakpoints: [{ line: 20 }] });
    await call("machine.step");
    await call("recording.start");
    const address = model === "iigs" ? 0xe19e00 : (await call("debug.registers")).registers.BPL1PT + 4000;
    await call("memory.write", { address, data: Buffer.alloc(512, 0x5a).toString("base64") });
    await call("debug.step", { count: 3 });
    const before = await call("machine.digest");
    const scenario = JSON.parse(bytesOf(await call("recording.stop")));
    assert.deepEqual(await call("machine.digest"), before);
    const steps = scenario.steps.filter((step) => step.call !== "memory.write");
    const play = await place(t, { "s.json": scenario, "t.json": { ...scenario, steps } });
    assert.match((await play("s.json")).stdout, /1 passed/);
    assert.match((await play("t.json")).stdout, /screen.capture: hash: expected/);
  }
});
