// A machine's speed under breakpoints that never stop it, as a part of its speed without any.
// It measures the demos, or else the programs that are named as arguments, with any name=value among them.
import { Daemon } from "../e2e/daemon.mjs";
import { cpuSeconds, median, programsToMeasure } from "./measures.mjs";

const [ROUNDS, START_UP_FRAMES, FRAMES] = [15, 600, 100];
// A program that does use the address goes on, since the condition is never true.
const condition = "pc == 1";
const casesAt = (address, busiest) => ({
  address: [{ address, condition }],
  "write and read": [{ write: address, length: 4, condition }, { read: address, length: 4, condition }],
  "condition on the beam": [{ address, condition }, { line: 100, condition }],
  "condition in the busiest function": [{ address: busiest.address, condition }],
});
const daemon = await Daemon.start("--empty");
process.on("exit", () => daemon.child.kill());

async function timed(machine, breakpoints) {
  await daemon.call("debug.set_breakpoints", { machine, breakpoints });
  const start = cpuSeconds(daemon);
  const { stop } = await daemon.call("machine.step", { machine, frames: FRAMES });
  if (stop) throw new Error(`it stopped: ${JSON.stringify(stop)}`);
  return cpuSeconds(daemon) - start;
}

const functionsOf = (node) => [...(node.kind === "function" ? [node.address] : []), ...node.children.flatMap(functionsOf)];

// The one that is called most often. Its calls are counted as if each ended a picture.
async function busiestFunction(machine) {
  const call = (method, more) => daemon.call(method, { machine, ...more });
  await call("machine.step", { frames: START_UP_FRAMES });
  let busiest = { calls: -1 };
  for (const address of new Set(functionsOf((await call("profile.tree", { frames: FRAMES })).root))) {
    await call("profile.picture_at", { address });
    const before = await call("stats.get");
    await call("machine.step", { frames: FRAMES });
    const calls = ((await call("stats.get")).updates - before.updates) / FRAMES;
    if (calls > busiest.calls) busiest = { address, calls };
  }
  await call("machine.destroy");
  return busiest;
}

// Two machines run the same frames in turn, so that the host's changes of speed touch both alike.
const rows = {};
for (const [program, create] of await programsToMeasure(daemon)) {
  const [plain, watched] = [await create(), await create()];
  for (const machine of [plain, watched]) await daemon.call("machine.step", { machine, frames: START_UP_FRAMES });
  const busiest = await busiestFunction(await create());
  rows[program] = {};
  // The code's own bank is the worst place, since every fetch there has to be looked at.
  const { next } = await daemon.call("debug.get", { machine: plain });
  for (const [name, breakpoints] of Object.entries(casesAt((next.address & 0xff0000) + 0xffd0, busiest))) {
    const ratios = [];
    while (ratios.length < ROUNDS) ratios.push((await timed(plain, [])) / (await timed(watched, breakpoints)));
    rows[program][name] = Number(median(ratios).toFixed(2));
  }
  rows[program]["its calls in a frame"] = busiest.calls;
  rows[program]["µs a frame without"] = Math.round(((await timed(plain, [])) * 1e6) / FRAMES);
  for (const machine of [plain, watched]) await daemon.call("machine.destroy", { machine });
}
console.table(rows);
await daemon.stop();
