import type { Environment } from "../../core/environment.ts";

/** Returns Codex CLI's per-user directory. */
export function getHomeDirectory(home: string, environment: Environment): string {
  return environment.CODEX_HOME || `${home}/.codex`;
}
