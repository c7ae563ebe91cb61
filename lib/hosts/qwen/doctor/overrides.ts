import { loadSettings } from "../../../config/load.ts";
import { isStricter } from "../../../config/merge.ts";
import { SETTING_ENTRIES, type Settings } from "../../../config/table.ts";
import {
  createFailure,
  createNote,
  createSuccess,
  type Diagnostic,
} from "../../../core/diagnostic.ts";
import type { Environment } from "../../../core/environment.ts";
import type { Host } from "../../../core/host.ts";
import { isObject } from "../../../core/json.ts";
import { DOCTOR_MESSAGES } from "../../../messages/doctor.ts";
import { getCliCommand } from "../../../platform/executables.ts";
import type { VariableFile } from "../env_files.ts";
import { findVariableFile, getHookEnvironment, readVariableFiles } from "../hook_environment.ts";
import { type HostSettings, readHostSettings } from "../host_settings.ts";
import { EXTENSION_NAME } from "../installation.ts";

const HOOKS_OFF_VARIABLES = ["QWEN_CODE_SAFE_MODE", "QWEN_CODE_SIMPLE"];
/** These stop a program even if they are empty, so the manifest cannot neutralize them. */
const FATAL_VARIABLES = ["LD_TRACE_LOADED_OBJECTS", "LD_SHOW_AUXV", "DENO_PERMISSION_BROKER_PATH"];

/** Reports each entry in Qwen Code's settings and `.env` files that disables or loosens our hooks. */
export async function diagnoseOverrides(settings: Settings, host: Host): Promise<Diagnostic[]> {
  const messages = DOCTOR_MESSAGES[settings.language];
  const hostSettings = readHostSettings(settings.paths, settings.environment);
  const files = readVariableFiles(settings);
  const fix = messages.allHooksOffFix(host.displayName, "security.folderTrust.enabled");
  const overrides = [
    ...listGlobalSwitches(hostSettings, files, getHookEnvironment(settings)).map(({ name, path }) =>
      createFailure("project", messages.allHooksOff(name, path), fix)
    ),
    ...await diagnoseLoosenedSettings(settings, host, files),
  ];
  return [
    ...files.flatMap(({ path, problem }) =>
      problem === undefined ? [] : createFailure(
        "settings",
        messages.unreadableFile(path, problem),
        messages.correctOrRemove,
      )
    ),
    ...overrides.length > 0 ? overrides : [createSuccess("project", messages.noProjectOverrides)],
    ...hostSettings.flatMap((file) => diagnoseDisabledHooks(file, settings, host)),
  ];
}

/** Returns the settings and variables that disable every hook. An exported one has no `path`. */
function listGlobalSwitches(
  hostSettings: HostSettings[],
  files: VariableFile[],
  environment: Environment,
): { name: string; path?: string }[] {
  const deciding = hostSettings.findLast(({ settings }) => settings?.disableAllHooks !== undefined);
  const variables = [
    ...HOOKS_OFF_VARIABLES.filter((name) =>
      /^\s*(1|true|yes|on)\s*$/i.test(environment[name] ?? "")
    ),
    ...FATAL_VARIABLES.filter((name) => findVariableFile(files, name)),
  ];
  return [
    ...deciding?.settings?.disableAllHooks
      ? [{ name: "disableAllHooks", path: deciding.path }]
      : [],
    ...variables.map((name) => ({ name, path: findVariableFile(files, name)?.path })),
  ];
}

/** Compares the settings that hooks get with and without the project's variables. */
async function diagnoseLoosenedSettings(
  settings: Settings,
  host: Host,
  files: VariableFile[],
): Promise<Diagnostic[]> {
  const { loosened, loosenedFix } = DOCTOR_MESSAGES[settings.language];
  const loadWith = (environment: Environment) =>
    loadSettings({ projectDirectory: settings.paths.project, environment, host });
  const effective = await loadWith(getHookEnvironment(settings));
  const baseline = await loadWith(getHookEnvironment(settings, ({ owner }) => owner === "user"));
  return SETTING_ENTRIES.flatMap(([key, definition]) => {
    const [baselineValue, value] = [baseline.values[key], effective.values[key]];
    if (effective.sources[key] !== "environment" || !isStricter(definition, baselineValue, value)) {
      return [];
    }
    const { variable = key, legacyVariable } = definition;
    const name = findVariableFile(files, variable) ? variable : legacyVariable?.name ?? variable;
    return createFailure(
      "project",
      loosened(name, findVariableFile(files, name)?.path ?? name, key, value),
      loosenedFix(`${getCliCommand()} config set ${key} ${baselineValue}`),
    );
  });
}

/** Checks `hooks.disabled` in one file. A project's list affects only the project's own hooks. */
function diagnoseDisabledHooks(
  { scope, path, settings }: HostSettings,
  { language }: Settings,
  { displayName }: Host,
): Diagnostic[] {
  if (scope === "workspace" || !isObject(settings?.hooks)) return [];
  const { hookDisabled, hookPossiblyDisabled, hookDisabledFix } = DOCTOR_MESSAGES[language];
  const entries = [settings.hooks.disabled].flat().map(String);
  const fix = hookDisabledFix(displayName);
  if (entries.includes(EXTENSION_NAME)) {
    return [createFailure("settings", hookDisabled("hooks.disabled", path), fix)];
  }
  if (!entries.some((entry) => entry.startsWith("v1:"))) return [];
  return [createNote("settings", hookPossiblyDisabled("hooks.disabled", path), fix)];
}
