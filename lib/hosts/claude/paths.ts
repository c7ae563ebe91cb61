import type { Environment } from "../../core/environment.ts";

/** Returns Claude Code's per-user directory. */
export function getHomeDirectory(home: string, environment: Environment): string {
  return environment.CLAUDE_CONFIG_DIR || `${home}/.claude`;
}
