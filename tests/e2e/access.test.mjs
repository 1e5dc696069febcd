// Tokens: what they guard, how they travel, and what the read-only one may do.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { Daemon, run, serve, until } from "./daemon.mjs";
import { equip, fails, folder, idle, request, written } from "./fixtures.mjs";
import { Socket } from "./socket.mjs";

const [FULL, READ] = ["full-0123456789abcdef", `read/+=${"0123456789".repeat(30)}`];
const bearer = (token) => ({ headers: { authorization: `Bearer ${token}` } });

async function guarded(t) {
  const files = [await written(t, `\ufeff ${FULL}\r\n`), await written(t, READ)];
  const flags = ["--token-file", files[0], "--read-token-file", files[1], "--log-level", "debug"];
  return Object.assign(equip(await serve(t, "--empty", ...flags)), { files });
}

test("a token guards all but the health check and the viewer's files", async (t) => {
  const daemon = await guarded(t);
  for (const path of ["/healthz", "/", "/viewer.js", "/machines/m1"])
    assert.equal((await daemon.request(path)).status, 200, path);
  const call = JSON.stringify(request("machine.list"));
  for (const options of [{}, bearer(FULL.slice(0, -1)), bearer(`${FULL}0`), bearer("x".repeat(9000))]) {
    for (const path of ["/metrics", "/access", "/ws", "/nothing", `/metrics?token=${FULL}`])
      assert.equal((await daemon.request(path, options)).status, 401, path);
    const { status, headers, body } = await daemon.post(call, options);
    assert.deepEqual([status, headers["www-authenticate"]], [401, "Bearer"]);
    assert.match(String(body), /token is missing or wrong/);
    await assert.rejects(Socket.open(t, daemon, options), /401/);
  }
  await assert.rejects(Socket.open(t, daemon, { protocols: ["playfield", "wrong"] }), /401/);
  const foreign = { headers: { ...bearer(FULL).headers, origin: "http://elsewhere.example" } };
  assert.equal((await daemon.post(call, foreign)).status, 403);

  assert.equal((await daemon.post(call, { headers: { authorization: `bearer  ${FULL}` } })).status, 200);
  const metrics = await daemon.request("/metrics", bearer(READ));
  assert.match(String(metrics.body), /^playfield_unauthorized_total [1-9]/m);
  assert.match(daemon.log, /debug: machine\.list: done/);
  for (const token of [FULL, READ]) assert.ok(!(daemon.log + daemon.printed + metrics.body).includes(token));
});

test("a WebSocket shows it in a header or as a subprotocol", async (t) => {
  const daemon = await guarded(t);
  const access = JSON.parse((await daemon.request("/access", bearer(FULL))).body);
  assert.equal(access.read_only, false);
  for (const options of [
    bearer(FULL),
    { protocols: [FULL] },
    { protocols: ["playfield", FULL] },
    { protocols: [access.subprotocol] },
  ]) {
    const socket = await Socket.open(t, daemon, options);
    assert.equal((await socket.call("machine.create", { model: "iigs", paused: true })).frame, 0);
  }
});

test("the read-only token watches, and no method lets it change a machine", async (t) => {
  const daemon = await guarded(t);
  daemon.token = FULL;
  const machine = await daemon.create(t, { demo: "fast-bobs" });
  await daemon.call("machine.step", { machine, frames: 3 });
  const state = async () => [await daemon.call("machine.list"), await daemon.call("machine.digest", { machine })];
  const before = await state();

  const access = JSON.parse((await daemon.request("/access", bearer(READ))).body);
  assert.equal(access.read_only, true);
  const socket = await Socket.open(t, daemon, { protocols: [access.subprotocol] });
  await socket.call("stream.subscribe", { machine });
  await until(() => socket.frames.length);
  await fails(daemon.call("machine.create", idle, bearer(READ)), -32005, /read-only.*machine\.create/);

  const refused = [];
  for (const { name, params } of (await socket.call("rpc.discover")).methods) {
    const given = params.some((param) => param.$ref?.endsWith("/machine")) ? { machine } : {};
    await socket.call(name, given).catch(({ code }) => code === -32005 && refused.push(name));
  }
  for (const name of ["machine.step", "memory.write", "machine.destroy", "sweep.run", "audio.capture"])
    assert.ok(refused.includes(name), name);
  assert.ok(!refused.includes("screen.capture") && !refused.includes("profile.get"));
  assert.deepEqual(await state(), before);
});

test("call, run and open take the token from a file", async (t) => {
  const daemon = await guarded(t);
  const scenario = join(await folder(t), "list.json");
  await writeFile(scenario, JSON.stringify({ steps: [{ call: "machine.list" }] }));
  const rom = await written(t, Buffer.from(idle.rom.data, "base64"));
  for (const words of [["call", "machine.list"], ["run", scenario], ["open", rom, "paused=true"]]) {
    const refused = await run([...words, "--url", daemon.url]);
    assert.notEqual(refused.status, 0);
    assert.match(refused.stdout + refused.stderr, /401: the token is missing or wrong; give --token-file/);
    const allowed = await run([...words, "--token-file", daemon.files[0], "--url", daemon.url]);
    assert.equal(allowed.status, 0, allowed.stderr);
  }
});

test("an unusable token file stops the daemon from starting", async (t) => {
  const good = await written(t, FULL);
  for (const [flags, cause] of [
    [["--token-file", await written(t, " \n")], /is empty/],
    [["--token-file", `${good}.missing`], /No such file/],
    [["--token-file", await written(t, Buffer.from(`\ufeff${FULL}`, "utf16le"))], /UTF-16/],
    [["--token-file", await written(t, `${FULL}\n${FULL}`)], /one line/],
    [["--read-token-file", good], /needs --token-file/],
    [["--token-file", good, "--read-token-file", good], /the same token/],
    [["--token-file", good, "--no-token"], /not both/],
  ]) {
    const { status, stderr } = await run(["serve", "--listen", "127.0.0.1:0", ...flags]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
    assert.ok(!stderr.includes(FULL));
  }
});

test("beyond loopback it makes a token, which a state folder keeps", async (t) => {
  const state = await folder(t);
  const tokens = [];
  for (const flags of [[], ["--state-dir", state], ["--state-dir", state], ["--no-token"]]) {
    const daemon = await Daemon.start("--empty", "--listen", "0.0.0.0:0", ...flags);
    daemon.url = `http://127.0.0.1:${daemon.port}`;
    const isOpen = (await daemon.request("/metrics")).status === 200;
    assert.equal(isOpen, flags[0] === "--no-token");
    if (!isOpen) tokens.push((daemon.token = /^token: (\w{48})$/.exec(await until(() => daemon.printed[1]))[1]));
    await daemon.call("machine.list");
    await daemon.stop();
    assert.ok(!tokens.some((token) => daemon.log.includes(token)));
  }
  assert.notEqual(tokens[0], tokens[1]);
  assert.equal(tokens[2], tokens[1]);
  assert.equal(await readFile(join(state, "token"), "utf8"), `${tokens[1]}\n`);
});
