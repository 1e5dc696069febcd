import { readFileSync } from "node:fs";

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

export const secondsSince = (start) => (performance.now() - start) / 1000;

export function residentMiB(daemon) {
  const status = readFileSync(`/proc/${daemon.child.pid}/status`, "latin1");
  return /VmRSS:\s*(\d+)/.exec(status)[1] / 1024;
}
