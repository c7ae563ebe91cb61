import type { MemoHostConfig } from "../../memo/hook_config.ts";
import { getHomeDirectory } from "./paths.ts";

export const CODEX_MEMO_CONFIG: MemoHostConfig = {
  id: "codex",
  displayName: "Codex CLI",
  eventNames: { start: "SessionStart", compaction: "PreCompact", stop: "Stop" },
  hookArguments: ["--host", "codex"],
  supportsReminders: false,
  convertTimeout: (timeout) => timeout,
  listSettingsFiles: (project, { paths, environment }) => [
    `${project}/.codex/hooks.json`,
    `${getHomeDirectory(paths.home, environment)}/hooks.json`,
  ],
  // Codex binds the user's review of a hook to a private hash.
  getActivation: () => "unverified",
};
