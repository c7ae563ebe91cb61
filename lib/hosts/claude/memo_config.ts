import type { MemoHostConfig } from "../../memo/hook_config.ts";
import { readJsonFileOrEmpty } from "../json_file.ts";

export const CLAUDE_MEMO_CONFIG: MemoHostConfig = {
  id: "claude",
  displayName: "Claude Code",
  eventNames: { start: "SessionStart", compaction: "PreCompact", stop: "Stop" },
  forkSource: "fork",
  supportsReminders: false,
  convertTimeout: (timeout) => timeout,
  listSettingsFiles: (project, { paths }) => [
    `${project}/.claude/settings.local.json`,
    `${project}/.claude/settings.json`,
    `${paths.home}/.claude/settings.json`,
  ],
  getActivation(_hook, _settingsFile, settings) {
    const values = this.listSettingsFiles(settings.paths.project, settings)
      .map((path) => readJsonFileOrEmpty(path).disableAllHooks);
    return values.find((value) => value !== undefined) === true ? "disabled" : "active";
  },
};
