import { isObject } from "../../core/json.ts";
import type { MemoHostConfig } from "../../memo/hook_config.ts";
import { readJsonFileOrEmpty } from "../json_file.ts";
import { getHomeDirectory } from "./paths.ts";

export const GEMINI_MEMO_CONFIG: MemoHostConfig = {
  id: "gemini",
  displayName: "Gemini CLI",
  // It has no event that marks a compaction.
  eventNames: { start: "SessionStart", stop: "AfterAgent" },
  hookArguments: ["--host", "gemini"],
  hookFields: { name: "agent-sec-memo", timeout: 10_000 },
  supportsReminders: false,
  convertTimeout: (timeout) => timeout / 1000,
  listSettingsFiles: (project, { paths, environment }) => [
    `${project}/.gemini/settings.json`,
    `${getHomeDirectory(paths.home, environment)}/settings.json`,
  ],
  getActivation(_hook, settingsFile, settings) {
    const files = this.listSettingsFiles(settings.paths.project, settings);
    const isEnabled = files.map((path) => readJsonFileOrEmpty(path).hooksConfig)
      .map((config) => isObject(config) ? config.enabled : undefined)
      .find((value) => value !== undefined);
    if (isEnabled === false) return "disabled";
    return settingsFile === files[0] ? "unverified" : "active";
  },
};
