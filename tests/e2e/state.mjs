// What the tests of the state folder share.
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { Daemon, until } from "./daemon.mjs";
import { equip } from "./fixtures.mjs";

// A daemon on the folder, behind `command` if there is one. A failed test kills it.
export async function keeping(t, state, flags = ["--empty"], command = []) {
  const daemon = equip(await Daemon.startUnder(command, {}, "--state-dir", state, ...flags));
  t.after(() => daemon.child.kill("SIGKILL"));
  daemon.settled = () => until(async () => (await daemon.metric("machines_unsaved")) === 0);
  daemon.crash = () => daemon.child.kill("SIGKILL") && daemon.exited;
  daemon.names = async () => (await daemon.call("machine.list")).machines.map(({ name }) => name);
  return daemon;
}

export async function contentsOf(state) {
  const names = (await readdir(state)).sort();
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await readFile(join(state, name))])),
  );
}
