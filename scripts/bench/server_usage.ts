import { readTextFile } from "../../lib/platform/files.ts";
import { listRunningServers } from "../../lib/server/directory.ts";
import type { Sandbox } from "../../tests/support/sandbox.ts";

export interface ServerUsage {
  residentMegabytes: number;
  peakMegabytes: number;
  cpuMs: number;
}

/** Returns the resource usage of the server of `sandbox`, or undefined without a server or /proc. */
export function readServerUsage(sandbox: Sandbox): ServerUsage | undefined {
  const [server] = listRunningServers(sandbox);
  const status = server && readTextFile(`/proc/${server.pid}/status`);
  if (status === undefined) return undefined;
  const getMegabytes = (field: string) => Number(status.match(`${field}:\\s*(\\d+)`)![1]) / 1024;
  // The user and system times, in ticks of 10 ms, follow the parenthesised command name.
  const ticks = readTextFile(`/proc/${server.pid}/stat`)!.split(") ")[1].split(" ").slice(11, 13);
  return {
    residentMegabytes: getMegabytes("VmRSS"),
    peakMegabytes: getMegabytes("VmHWM"),
    cpuMs: 10 * (Number(ticks[0]) + Number(ticks[1])),
  };
}
