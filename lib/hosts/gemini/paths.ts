import type { Environment } from "../../core/environment.ts";

/** Returns Gemini CLI's per-user directory. */
export function getHomeDirectory(home: string, environment: Environment): string {
  return `${environment.GEMINI_CLI_HOME || home}/.gemini`;
}
