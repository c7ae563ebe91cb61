import type { HostProtection } from "../../core/host_protection.ts";

/** Returns the files, settings and commands through which Gemini CLI can bypass agent-sec. */
export function getProtection(homeDirectory: string): HostProtection {
  return {
    homeDirectory,
    projectDirectoryName: ".gemini",
    systemDirectoryNames: ["gemini-cli", "geminicli"],
    files: {
      protectedInHome: ["extensions/agent-sec", "extensions/extension-enablement.json"],
      protectedInProject: [],
      hooks: ["extensions", "hooks", "trusted_hooks.json", "trustedFolders.json"],
      definitions: [],
      settings: ["settings.json", "system-defaults.json"],
      environment: ".env",
    },
    settings: {
      disableFlags: [],
      disabledLists: ["hooksConfig.disabled", "extensions.disabled", "skills.disabled"],
      hooks: "hooks",
      hookOptions: ["hooksConfig", "security.folderTrust"],
      environment: "env",
    },
    variables: {
      home: "GEMINI_CLI_HOME",
      project: "GEMINI_PROJECT_DIR",
      disabling: [],
      redirecting: [
        "GEMINI_CLI_SYSTEM_SETTINGS_PATH",
        "GEMINI_CLI_SYSTEM_DEFAULTS_PATH",
        "GEMINI_CLI_TRUSTED_FOLDERS_PATH",
      ],
    },
    commandLine: {
      programs: ["gemini", "gemini-cli"],
      entryScripts: ["/gemini-cli/bundle/gemini.js"],
      disableExtension: ["extensions|extension disable|uninstall"],
      disableHooks: [],
      addHooks: ["extensions|extension install|link|enable|update", "hooks|hook migrate"],
      disablingFlags: [],
      extensionOptions: ["-e", "--extensions"],
      managementCommands: ["mcp", "extension", "extensions", "hook", "hooks", "skill", "skills"],
    },
  };
}
