import type { Settings } from "../config/table.ts";
import type { GuardRequest } from "../core/request.ts";
import { findOnPath } from "../platform/find_on_path.ts";
import type { Redactor } from "../redaction/redactor.ts";
import type { CliClient } from "./cli/client.ts";
import { CLI_PROGRAM } from "./cli/programs.ts";
import type { Engine } from "./engine.ts";

/** Settings are loaded for each event, so PATH is searched once per event. */
const isCliOnPath = new WeakMap<Settings, boolean>();

/** Returns true if agent-sec-cli is to be asked under `settings`. */
export function usesCliEngine(settings: Settings): boolean {
  if (settings.values.engine !== "auto") return settings.values.engine === "cli";
  if (!isCliOnPath.has(settings)) {
    isCliOnPath.set(settings, findOnPath(CLI_PROGRAM, settings.environment) !== undefined);
  }
  return isCliOnPath.get(settings)!;
}

/** Returns the engine that the `engine` setting selects, and the CLI client if that uses one. */
export async function selectEngine(
  { host, ids, signal }: GuardRequest,
  settings: Settings,
  builtinEngine: Engine,
  redactor: Redactor,
): Promise<{ engine: Engine; cli?: CliClient }> {
  if (!usesCliEngine(settings)) return { engine: builtinEngine };
  const { createCliClient, createCliEngine, combineEngines } = await import("./cli/mod.ts");
  const cli = createCliClient({ agentName: host.agentName, ids, signal, settings });
  const cliEngine = createCliEngine(cli, settings, redactor);
  const isExclusive = settings.values.engine === "cli";
  return { cli, engine: isExclusive ? cliEngine : combineEngines(builtinEngine, cliEngine) };
}
