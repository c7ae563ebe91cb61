import type { HostProtection } from "../core/host_protection.ts";
import { isObject } from "../core/json.ts";
import type { DisablingSetting, ProjectFiles } from "../core/project_files.ts";

const DISABLE_ALL_HOOKS: DisablingSetting = { key: "disableAllHooks", isDisabling: Boolean };
const isFalse = (value: unknown) => value === false;
/** A hook can be listed by a hash, so agent-sec's cannot be told from others. */
const hasItems = (value: unknown) => Array.isArray(value) && value.length > 0;
const listsAgentSec = (value: unknown) => Array.isArray(value) && value.includes("agent-sec");

/** Returns true if `plugins` maps agent-sec to `false` or to `{ enabled: false }`. */
function disablesPlugin(plugins: unknown): boolean {
  return isObject(plugins) &&
    Object.entries(plugins).some(([name, value]) =>
      name.split("@")[0] === "agent-sec" && isFalse(isObject(value) ? value.enabled : value)
    );
}

const CLAUDE_SETTINGS = [DISABLE_ALL_HOOKS, { key: "enabledPlugins", isDisabling: disablesPlugin }];

/** Covers every host in `hosts`, because a repository can be opened with one that is not installed. */
export function createProjectFiles(hosts: readonly HostProtection[]): ProjectFiles {
  return {
    directoryNames: [...hosts.map((host) => host.projectDirectoryName), ".agents"],
    instructionFileNames: [
      "QWEN.md",
      "QWEN.local.md",
      "CLAUDE.md",
      "CLAUDE.local.md",
      "GEMINI.md",
      "AGENTS.md",
      "AGENTS.override.md",
    ],
    configFileNames: [".mcp.json", "qwen-extension.json", "gemini-extension.json"],
    disablingSettings: {
      ".qwen/settings.json": [
        DISABLE_ALL_HOOKS,
        { key: "hooks.disabled", isDisabling: hasItems },
        { key: "extensions.disabled", isDisabling: listsAgentSec },
      ],
      ".claude/settings.json": CLAUDE_SETTINGS,
      ".claude/settings.local.json": CLAUDE_SETTINGS,
      ".gemini/settings.json": [
        { key: "hooksConfig.enabled", isDisabling: isFalse },
        { key: "hooksConfig.disabled", isDisabling: hasItems },
        { key: "extensions.disabled", isDisabling: listsAgentSec },
      ],
      ".codex/config.toml": [
        { key: "features.hooks", isDisabling: isFalse },
        { key: "plugins", isDisabling: disablesPlugin },
      ],
    },
    disablingVariables: hosts.flatMap((
      { variables },
    ) => [...variables.disabling, ...variables.redirecting]),
  };
}
