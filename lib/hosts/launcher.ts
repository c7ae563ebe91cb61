import { SETTING_ENTRIES } from "../config/table.ts";
import type { Environment } from "../core/environment.ts";
import type { HostId } from "../core/host.ts";
import { quoteShellWord } from "../text/shell_quote.ts";

/** These locate agent-sec's state, the hosts and the programs that a hook starts. */
const PINNED_VARIABLES = [
  "HOME",
  "PATH",
  "QWEN_HOME",
  "AGENT_SEC_DATA_DIR",
  "XDG_DATA_HOME",
  "CLAUDE_CONFIG_DIR",
  "GEMINI_CLI_HOME",
  "CODEX_HOME",
];

/**
 * Returns the script that a plugin's hooks run. A project can set variables for these hooks, so the
 * script starts `clientPath` in a new environment: locations have their values from `environment`,
 * and only the locale and the settings' variables, which cannot loosen a setting, are passed on.
 */
export function createLauncher(
  hostId: HostId,
  clientPath: string,
  environment: Environment,
): string {
  const PATH = environment.PATH?.split(":").filter((entry) => entry.startsWith("/")).join(":");
  const pinnedWords = PINNED_VARIABLES.flatMap((name) => {
    const value = name === "PATH" ? PATH : environment[name];
    return value ? quoteShellWord(`${name}=${value}`) : [];
  });
  const passedWords = SETTING_ENTRIES.map(([, { variable }]) => variable)
    .concat("LANG", "LC_ALL", "LC_MESSAGES")
    .filter((name) => name !== undefined && !PINNED_VARIABLES.includes(name))
    .map((name) => `\${${name}+"${name}=$${name}"}`);
  // -p ignores BASH_ENV and exported functions. `exec -c` keeps LD_PRELOAD from `env`.
  const command = `${quoteShellWord(clientPath)} --host ${hostId} "$@"`;
  const lines = ["exec -c /usr/bin/env", ...pinnedWords, ...passedWords, command];
  return `#!/bin/bash -p\n# Written by agent-sec install.\n${lines.join(" \\\n  ")}\n`;
}
