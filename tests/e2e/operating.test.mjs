// Metrics, logs, variables and the manual's reverse proxy.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import https from "node:https";
import net from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { Daemon, run, serve, until } from "./daemon.mjs";
import { equip, file, folder, idle, lacks, request, written } from "./fixtures.mjs";
import { Socket } from "./socket.mjs";

const HOSTILE = '"} 1 <b>\\n';
const withVariables = (variables) => ({ env: { ...process.env, ...variables } });

test("the metrics follow the work, and hold no user's text", async (t) => {
  const daemon = equip(await serve(t, "--empty"));
  await daemon.create(t, { ...idle, name: HOSTILE, paused: false });
  await Socket.open(t, daemon);
  await until(() => daemon.metric("frames_per_second"));
  assert.ok((await daemon.metric("queue_seconds_total")) > 0 && (await daemon.metric("jobs_total")) > 0);
  await until(async () => (await daemon.metric("connections")) === 2);
  const page = String((await daemon.request("/metrics")).body);
  assert.match(page, /^(# HELP (playfield_\w+) [\w ,.']+\n# TYPE \2 (gauge|counter)\n\2 [\d.e+-]+\n)+$/);
  await t.test("promtool accepts them", { skip: lacks("promtool") }, () => {
    execFileSync("promtool", ["check", "metrics"], { input: page });
  });
});

test("the log has levels, and a line for each event in either format", async () => {
  const logOf = async (...flags) => {
    const daemon = await Daemon.start("--empty", ...flags);
    await daemon.call("machine.create", { ...idle, name: HOSTILE });
    await daemon.call("machine.create", { file: file([], "a\nb\u001b[2J\u009b") }).catch(() => {});
    await daemon.stop();
    return daemon.log.split("\n").slice(0, -1);
  };
  assert.deepEqual(await logOf("--log-level", "error"), []);
  const lines = await logOf("--log-level", "debug");
  assert.equal(lines.length, 4);
  for (const line of lines) assert.match(line, /^\d{4}-\S+Z (info|debug): [ -~]+$/);
  const entries = (await logOf("--log-format", "json")).map((line) => JSON.parse(line));
  assert.deepEqual(
    entries.map(({ level, message }) => [level, message]),
    [
      ["info", `m1 ${JSON.stringify(HOSTILE)} created on the iigs`],
      ["info", "stopping on SIGTERM"],
    ],
  );
});

test("every option is also a variable, and the option wins", async (t) => {
  const variables = {
    PLAYFIELD_EMPTY: "true",
    PLAYFIELD_NO_TOKEN: "0",
    PLAYFIELD_STATE_DIR: "",
    PLAYFIELD_WORKERS: "3",
    PLAYFIELD_MAX_MACHINES: "1",
    PLAYFIELD_ALLOW_HOST: "one.example,two.example",
    PLAYFIELD_TOKEN_FILE: await written(t, "secret"),
  };
  const daemon = equip(await Daemon.startUnder([], withVariables(variables), "--workers", "1"));
  t.after(() => daemon.stop());
  daemon.token = "secret";
  assert.equal(await daemon.metric("workers"), 1);
  assert.equal((await daemon.request("/metrics", { headers: { host: "two.example" } })).status, 200);
  const create = () =>
    run(["call", "machine.create", "model=iigs"], withVariables({ ...variables, PLAYFIELD_URL: daemon.url }));
  assert.equal((await create()).status, 0);
  assert.match((await create()).stderr, /limit of 1 machines/);

  for (const [name, value] of [["PLAYFIELD_MAX_BATCH", "lots"], ["PLAYFIELD_EMPTY", "maybe"]]) {
    const { status, stderr } = await run(["serve", "--listen", "127.0.0.1:0"], withVariables({ [name]: value }));
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`${name}: .*"${value}"`));
  }
});

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("the manual's nginx adds TLS, WebSocket included", { skip: lacks("nginx") }, async (t) => {
  const daemon = await serve(t, "--empty", "--token-file", await written(t, "secret"));
  const [place, port] = [await folder(t), await freePort()];
  const [certificate, key] = [join(place, "playfield.pem"), join(place, "playfield.key")];
  const selfSigned = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...selfSigned, "-out", certificate, "-keyout", key], { stdio: "ignore" });
  const manual = await readFile(new URL("../../server/operating.md", import.meta.url), "utf8");
  const site = /```nginx\n(.*?)```/s
    .exec(manual)[1]
    .replace("443", `127.0.0.1:${port}`)
    .replace("8068", daemon.port)
    .replaceAll(/\/etc\/ssl(\/private)?/g, place);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
  await writeFile(
    join(place, "nginx.conf"),
    `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary.join("")} ${site} }`,
  );
  const nginx = spawn("/usr/sbin/nginx", ["-p", place, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  t.after(() => nginx.kill());

  const url = `https://localhost:${port}`;
  const options = { ca: await readFile(certificate), family: 4, headers: { origin: url } };
  const socket = await until(() => Socket.open(t, { url }, { ...options, protocols: ["secret"] }).catch(() => {}));
  const post = https.request(`${url}/rpc`, {
    ...options,
    method: "POST",
    headers: { origin: url, authorization: "Bearer secret" },
  });
  const large = { ...idle, symbols: file("al 000000 .a\n".repeat(200_000)) };
  const [response] = await once(post.end(JSON.stringify(request("machine.create", large))), "response");
  await socket.call("stream.subscribe", { machine: JSON.parse(await text(response)).result.id });
  await until(() => socket.frames.length);
});
