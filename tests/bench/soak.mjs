// Usage: node soak.mjs [MINUTES]
// Machines, viewers and calls come and go. It fails unless memory and descriptors end up flat.
import assert from "node:assert/strict";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Daemon, until } from "../e2e/daemon.mjs";
import { Socket } from "../e2e/socket.mjs";
import { descriptorsOf, median, residentMiB } from "./measures.mjs";

const MINUTES = Number(process.argv[2] ?? 30);
const [USERS, ROUNDS, ALLOWED_GROWTH] = [4, 30, 1.1];
const CHANNELS = [["video"], ["stats", "bus"], ["video", "stats", "audio"]];

let seed = 1;
const random = (below) => (seed = (seed * 48271) % 0x7fffffff) % below;
const pick = (items) => items[random(items.length)];

const state = await mkdtemp(join(tmpdir(), "playfield-"));
const daemon = await Daemon.start("--empty", "--state-dir", state, "--log-level", "warn");
const { demos } = await daemon.call("demo.list");
const { id: resident } = await daemon.call("machine.create", { demo: demos[0].name });

const errands = [
  (machine) => daemon.call("screen.capture", { machine }),
  (machine) => daemon.call("profile.get", { machine }),
  (machine) => daemon.call("machine.step", { machine, frames: 100 }),
  (machine) => daemon.call("memory.read", { machine, address: "no_such_symbol", length: 1 }).catch(() => {}),
  async (machine) => {
    const snapshot = await daemon.call("snapshot.save", { machine });
    await daemon.call("machine.load", { machine, snapshot });
  },
  // These two are cancelled when the socket goes.
  (machine, socket) => socket.notify("machine.step", { machine, frames: 1e9 }),
  (machine, socket) => socket.notify("sweep.run", { create: { demo: "fast-bobs" }, param: "count", from: 1, to: 80 }),
];

let visits = 0;
async function visit() {
  const { id: machine } = await daemon.call("machine.create", { demo: pick(demos).name });
  const socket = await Socket.open({ after() {} }, daemon);
  socket.acknowledges = random(4) > 0;
  await socket.call("machine.watch");
  await socket.call("stream.subscribe", { machine: pick([machine, resident]), channels: pick(CHANNELS) });
  await sleep(500 + random(2000));
  await pick(errands)(machine, socket);
  await sleep(random(50));
  if (random(2)) socket.ws.close();
  else socket.ws.terminate();
  await daemon.call("machine.destroy", { machine });
  visits++;
}

// Each round ends with only the resident machine, so that its figures compare with the others'.
const rounds = [];
while (rounds.length < ROUNDS) {
  const end = Date.now() + (MINUTES * 60_000) / ROUNDS;
  const user = async () => {
    while (Date.now() < end) await visit();
  };
  await Promise.all(Array.from({ length: USERS }, user));
  await until(async () => (await readdir(state)).length === 2);
  await sleep(300);
  rounds.push({ visits, MiB: +residentMiB(daemon).toFixed(1), descriptors: descriptorsOf(daemon) });
  console.log(JSON.stringify(rounds.at(-1)));
}
await daemon.stop();
await rm(state, { recursive: true });

const thirds = [1, 2].map((third) => rounds.slice((third * ROUNDS) / 3, ((third + 1) * ROUNDS) / 3));
const [middle, last] = thirds.map((part) => median(part.map(({ MiB }) => MiB)));
console.log(`${middle} MiB in the middle third, and ${last} in the last`);
assert.equal(daemon.log, "");
assert.ok(last <= middle * ALLOWED_GROWTH, "memory has grown");
assert.equal(median(thirds[1].map(({ descriptors }) => descriptors)), rounds[0].descriptors);
