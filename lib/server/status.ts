import type { Settings } from "../config/table.ts";
import { usesCliEngine } from "../engines/select.ts";
import { SERVER_MESSAGES } from "../messages/server.ts";
import type { RunningServer } from "./directory.ts";

/** Returns one sentence on whether events under `settings` go to one of `servers`, or why not. */
export function describeServerStatus(servers: RunningServer[], settings: Settings): string {
  const messages = SERVER_MESSAGES[settings.language];
  if (Deno.build.os === "windows") return messages.unsupported;
  if (!settings.values["server.enabled"]) return messages.disabled;
  if (usesCliEngine(settings)) return messages.usesCli;
  if (servers.length === 0) return messages.startsOnDemand;
  return messages.running(servers.map(({ pid }) => pid));
}
