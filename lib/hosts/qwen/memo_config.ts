import { dirname, resolve } from "pathe";
import type { Settings } from "../../config/table.ts";
import { isObject } from "../../core/json.ts";
import type { HookActivation, MemoHostConfig, RegisteredHook } from "../../memo/hook_config.ts";
import { tryOrUndefined } from "../../platform/files.ts";
import { readJsonFileOrEmpty } from "../json_file.ts";
import { readEnvFiles } from "./env_files.ts";
import { readHostSettings } from "./host_settings.ts";

const DISABLING_VARIABLES = ["QWEN_CODE_SAFE_MODE", "QWEN_CODE_SIMPLE"];

export const QWEN_MEMO_CONFIG: MemoHostConfig = {
  id: "qwen",
  displayName: "Qwen Code",
  eventNames: { start: "SessionStart", compaction: "PreCompact", stop: "Stop" },
  forkSource: "branch",
  hookFields: { name: "agent-sec-memo" },
  supportsReminders: true,
  // Qwen Code reads a timeout of 1000 or more as milliseconds.
  convertTimeout: (timeout) => timeout >= 1000 ? timeout / 1000 : timeout,
  listSettingsFiles: (project, { paths }) => [
    `${project}/.qwen/settings.json`,
    `${paths.qwenHome}/settings.json`,
  ],
  getActivation,
};

function getActivation(
  hook: RegisteredHook,
  settingsFile: string,
  settings: Settings,
): HookActivation {
  const { paths } = settings;
  const { project, qwenHome } = paths;
  const scopes = readHostSettings(paths, settings.environment);
  const isDirectoryTrustEnabled = scopes.filter(({ scope }) => scope !== "workspace")
    .map(({ settings }) => getField(settings, "security", "folderTrust", "enabled"))
    .findLast((value) => value !== undefined) === true;
  const isTrusted = isDirectoryTrustEnabled ? getDirectoryTrust(project, qwenHome) : undefined;
  const isProjectHook = settingsFile !== `${qwenHome}/settings.json`;
  if (isProjectHook && isTrusted === false) return "untrusted";

  const loadedScopes = scopes.filter(({ scope }) => scope !== "workspace" || isTrusted !== false);
  const disablesAllHooks = loadedScopes.map(({ settings }) => settings?.disableAllHooks)
    .findLast((value) => value !== undefined) === true;
  const disabledNames = loadedScopes.filter(({ scope }) => scope !== "workspace" || isProjectHook)
    .flatMap(({ settings }) => getField(settings, "hooks", "disabled") ?? []);
  const isSafeMode = (tryOrUndefined(() => readEnvFiles(paths)) ?? [])
    .filter(({ owner }) => owner === "user" || isTrusted !== false)
    .some(({ variables }) =>
      DISABLING_VARIABLES.some((name) => /^(?:1|true|yes|on)$/i.test(variables.get(name) ?? ""))
    );
  const isHookDisabled = !hook.isEnabled || disabledNames.some((name) => name === hook.name);
  if (disablesAllHooks || isSafeMode || isHookDisabled) return "disabled";
  if (!isProjectHook) return "active";

  const status = getField(readJsonFileOrEmpty(`${qwenHome}/hookApprovals.json`), project, "status");
  if (status === "rejected") return status;
  if (isTrusted) return "active";
  return status === "approved" ? status : "unapproved";
}

/** Returns the decision of the most specific rule for `project`, or undefined if none matches. */
function getDirectoryTrust(project: string, qwenHome: string): boolean | undefined {
  const rules = Object.entries(readJsonFileOrEmpty(`${qwenHome}/trustedFolders.json`))
    .map(([path, level]) => ({
      prefix: resolve(level === "TRUST_PARENT" ? dirname(path) : path).replace(/\/?$/, "/"),
      isTrusted: level === "TRUST_FOLDER" || level === "TRUST_PARENT",
    }))
    .filter(({ prefix }) => `${project}/`.startsWith(prefix))
    .sort((a, b) => b.prefix.length - a.prefix.length || +a.isTrusted - +b.isTrusted);
  return rules[0]?.isTrusted;
}

function getField(root: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => isObject(value) ? value[key] : undefined, root);
}
