import { resolve } from "pathe";
import type { Environment } from "../core/environment.ts";
import { getSystemConfigDirectory } from "../core/system_config.ts";
import type { Paths } from "./table.ts";

/** The paths that no setting can change. */
export type FixedPaths = Omit<Paths, "auditLogDirectory">;

/** Derives the paths from `QWEN_HOME` and `HOME` alone, which a project cannot change. */
export function getFixedPaths(project: string, environment: Environment): FixedPaths {
  const { HOME, USERPROFILE, QWEN_HOME } = environment;
  const home = HOME || USERPROFILE;
  if (!home && !QWEN_HOME) {
    throw new Error("Cannot find settings: neither HOME nor QWEN_HOME is set");
  }
  const qwenHome = QWEN_HOME
    ? resolveUserPath(QWEN_HOME, { home: home ?? "", project })
    : `${home}/.qwen`;
  return {
    home: home ?? qwenHome,
    qwenHome,
    stateDirectory: `${qwenHome}/agent-sec`,
    systemConfig: `${getSystemConfigDirectory(Deno.build.os)}/config.jsonc`,
    userConfig: `${qwenHome}/agent-sec/config.jsonc`,
    project,
    projectConfig: `${project}/.qwen/agent-sec.jsonc`,
  };
}

/** Returns the audit log's directory for `dataDirectory`, the value of `trail.dir`. */
export function getAuditLogDirectory(paths: FixedPaths, dataDirectory: string): string {
  const parent = dataDirectory === ""
    ? paths.stateDirectory
    : resolveUserPath(dataDirectory, paths);
  return `${parent}/trail`;
}

/** Makes `path` absolute: a leading `~` is `home`, and a relative path starts at `project`. */
export function resolveUserPath(
  path: string,
  { home, project }: Pick<Paths, "home" | "project">,
): string {
  return resolve(project, /^~(?:[\\/]|$)/.test(path) ? home + path.slice(1) : path);
}
