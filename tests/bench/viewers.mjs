// 200 viewers of one machine, and one that never reads: their frame rates and the daemon's memory.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { Daemon } from "../e2e/daemon.mjs";
import { residentMiB, secondsSince } from "./measures.mjs";

const VIEWERS = 200;
const [FILLING_MS, ROUNDS, ROUND_MS] = [25_000, 4, 10_000];
const LAST_OF_FRAME = 2;

const notification = (method, params) => JSON.stringify({ jsonrpc: "2.0", method, params });

// It counts frames without decoding them, which 200 browsers would do on their own processors.
async function watch(daemon, machine) {
  const socket = new WebSocket(`${daemon.url.replace("http", "ws")}/ws`);
  const viewer = { socket, frames: 0 };
  const ack = notification("stream.ack", { machine });
  socket.on("message", (bytes) => {
    if (!(bytes[2] & LAST_OF_FRAME)) return;
    viewer.frames++;
    socket.send(ack);
  });
  await once(socket, "open");
  socket.send(notification("stream.subscribe", { machine, channels: ["video", "stats", "bus"] }));
  return Object.assign(viewer, { ack });
}

const daemon = await Daemon.start("--empty");
const { id } = await daemon.call("machine.create", { demo: "fast-bobs" });
const viewers = [];
while (viewers.length < VIEWERS) viewers.push(await watch(daemon, id));

// At first it gives credit all the same, which fills its queue in the daemon to the limit.
const deaf = await watch(daemon, id);
deaf.socket.pause();
const crediting = setInterval(() => deaf.socket.send(deaf.ack), 10);

await sleep(FILLING_MS);
clearInterval(crediting);
const rows = [];
while (rows.length < ROUNDS) {
  const start = performance.now();
  for (const viewer of viewers) viewer.frames = 0;
  await sleep(ROUND_MS);
  const slowest = Math.min(...viewers.map(({ frames }) => frames)) / secondsSince(start);
  rows.push({ "slowest, frames a second": +slowest.toFixed(1), MiB: +residentMiB(daemon).toFixed(1) });
}
console.table(rows);
for (const { socket } of [...viewers, deaf]) socket.terminate();
await daemon.stop();
