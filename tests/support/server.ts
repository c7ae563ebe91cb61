import { assert } from "@std/assert";
import { listRunningServers, type RunningServer } from "../../lib/server/directory.ts";
import type { Sandbox } from "./sandbox.ts";

const TIMEOUT_MS = 30_000;

/** Returns the one server of `sandbox`. Throws if there is none, or several. */
export function getServer(sandbox: Sandbox): RunningServer {
  const servers = listRunningServers(sandbox);
  assert(servers.length === 1, `Expected one server, but found ${servers.length}`);
  return servers[0];
}

/** Resolves once `condition` returns true. Throws an error that names `description` on timeout. */
export async function waitUntil(description: string, condition: () => boolean): Promise<void> {
  for (const deadline = Date.now() + TIMEOUT_MS; !condition();) {
    assert(Date.now() < deadline, `Timed out waiting until ${description}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
