import type { Settings } from "../config/table.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { JsonObject } from "../core/json.ts";
import type { PayloadFormat } from "./decode_requests.ts";

export const PLUGIN_NAME = "agent-sec";
export const PLUGIN_DESCRIPTION =
  "Guards the agent against injected prompts, leaks, risky commands and altered skills";

/** How one host's own plugin mechanism installs agent-sec. The program's name is the host's id. */
export interface Plugin {
  /** Returns the plugin's files by relative path. Its hooks run `launcherPath`. */
  createFiles(launcherPath: string): Record<string, string | JsonObject>;
  /** Returns the host's command lines that register the plugin in `directory`. */
  listInstallCommands(directory: string): string[][];
  uninstallCommands: string[][];
  /** Written to the stdin of each command. */
  commandInput?: string;
  isRegistered(settings: Settings): boolean;
  /** Returns a failure for each of the host's settings that keeps it from calling the hooks. */
  diagnoseSettings(settings: Settings): Diagnostic[];
}

/** Returns the events of `format` that the guards need. The others are for Memo and the module. */
export function listHookedEvents({ events }: PayloadFormat): string[] {
  return Object.keys(events).filter((name) =>
    !["session-start", "compaction"].includes(events[name].kind) && !events[name].isSynthetic
  );
}

/** Returns the `hooks` object that runs `hook` for every hooked event of `format`. */
export function createHookTable(format: PayloadFormat, hook: JsonObject): JsonObject {
  return Object.fromEntries(
    listHookedEvents(format).map((name) => [name, [{ hooks: [{ type: "command", ...hook }] }]]),
  );
}
