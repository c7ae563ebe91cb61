import type { HostProtection } from "../../core/host_protection.ts";

/** Returns the files, settings and commands through which Qwen Code can bypass agent-sec. */
export function getQwenProtection({ qwenHome }: { qwenHome: string }): HostProtection {
  return {
    homeDirectory: qwenHome,
    projectDirectoryName: ".qwen",
    systemDirectoryNames: ["qwen-code", "qwencode"],
    files: {
      protectedInHome: [
        "agent-sec",
        "extensions/agent-sec",
        "extensions/extension-enablement.json",
        "extension-store",
      ],
      protectedInProject: ["agent-sec.jsonc"],
      hooks: ["extensions", "hooks", "hookApprovals.json", "trustedFolders.json"],
      definitions: ["skills", "agents", "commands", "extensions"],
      settings: ["settings.json", "system-defaults.json"],
      environment: ".env",
    },
    settings: {
      disableFlags: ["disableAllHooks"],
      disabledLists: ["hooks.disabled", "skills.disabled", "skills.disabledLevels"],
      hooks: "hooks",
      hookOptions: ["experimental.mods", "security.folderTrust"],
      environment: "env",
    },
    variables: {
      home: "QWEN_HOME",
      project: "QWEN_PROJECT_DIR",
      executable: "QWEN_CODE_CLI",
      disabling: ["QWEN_CODE_SAFE_MODE", "QWEN_CODE_SIMPLE"],
      redirecting: [
        "QWEN_CODE_SYSTEM_SETTINGS_PATH",
        "QWEN_CODE_SYSTEM_DEFAULTS_PATH",
        "QWEN_CODE_TRUSTED_FOLDERS_PATH",
      ],
    },
    commandLine: {
      programs: ["qwen", "qwen-code"],
      entryScripts: ["/qwen-code/cli.js", "/qwen-code/cli-entry.js", "/qwen-code/dist/index.js"],
      disableExtension: ["extensions|extension disable|uninstall|remove"],
      // A hook can be named by a hash, so agent-sec's cannot be told from others.
      disableHooks: ["hooks|hook disable"],
      addHooks: [
        "extensions|extension install|link|enable|update",
        "hooks|hook add|approve|trust|enable",
      ],
      disablingFlags: ["--safe-mode", "--bare"],
      extensionOptions: ["-e", "--extensions"],
      managementCommands: ["mcp", "extension", "extensions", "auth", "hook", "hooks"],
    },
  };
}
