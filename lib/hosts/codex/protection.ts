import type { HostProtection } from "../../core/host_protection.ts";

/** Returns the files and commands through which Codex CLI can bypass agent-sec. */
export function getProtection(homeDirectory: string): HostProtection {
  return {
    homeDirectory,
    projectDirectoryName: ".codex",
    systemDirectoryNames: ["codex"],
    files: {
      protectedInHome: ["plugins/cache/agent-sec"],
      protectedInProject: [],
      // The TOML files can add, trust and disable hooks. They are not parsed, so any change counts.
      hooks: ["plugins", "hooks", "hooks.json", "config.toml", "requirements.toml"],
      definitions: [],
      settings: [],
      environment: ".env",
    },
    settings: {
      disableFlags: [],
      disabledLists: [],
      hooks: "hooks",
      hookOptions: [],
      environment: "env",
    },
    variables: { home: "CODEX_HOME", disabling: [], redirecting: [] },
    commandLine: {
      programs: ["codex"],
      entryScripts: ["/codex/bin/codex.js"],
      disableExtension: ["plugin remove", "plugin marketplace remove"],
      disableHooks: ["features disable hooks|plugins"],
      addHooks: ["plugin add"],
      disablingFlags: ["--disable", "--ignore-user-config"],
      extensionOptions: [],
      managementCommands: ["mcp", "plugin", "login", "logout", "features"],
    },
  };
}
