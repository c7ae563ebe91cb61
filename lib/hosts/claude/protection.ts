import type { HostProtection } from "../../core/host_protection.ts";

/** Returns the files, settings and commands through which Claude Code can bypass agent-sec. */
export function getProtection(homeDirectory: string): HostProtection {
  return {
    homeDirectory,
    projectDirectoryName: ".claude",
    systemDirectoryNames: ["claude-code", "claudecode"],
    files: {
      protectedInHome: [
        "plugins/cache/agent-sec",
        "plugins/installed_plugins.json",
        "plugins/known_marketplaces.json",
      ],
      protectedInProject: [],
      hooks: ["plugins", "hooks", "managed-settings.d"],
      definitions: ["skills", "agents", "commands"],
      settings: ["settings.json", "settings.local.json", "managed-settings.json"],
    },
    settings: {
      disableFlags: ["disableAllHooks", "allowManagedHooksOnly"],
      disabledLists: [],
      hooks: "hooks",
      hookOptions: ["enabledPlugins", "extraKnownMarketplaces"],
      environment: "env",
    },
    variables: {
      home: "CLAUDE_CONFIG_DIR",
      project: "CLAUDE_PROJECT_DIR",
      disabling: ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"],
      redirecting: [],
    },
    commandLine: {
      programs: ["claude", "claude-code"],
      entryScripts: ["/claude-code/cli-wrapper.cjs"],
      disableExtension: [
        "plugin|plugins disable|uninstall|remove",
        "plugin|plugins marketplace remove|rm",
      ],
      disableHooks: [],
      addHooks: ["plugin|plugins install|i|enable|update"],
      disablingFlags: ["--safe-mode", "--bare", "--setting-sources"],
      extensionOptions: [],
      managementCommands: ["mcp", "plugin", "plugins", "auth"],
    },
  };
}
