import { dirname } from "pathe";
import type { Environment } from "../../core/environment.ts";
import { getErrorMessage } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Paths } from "../../config/table.ts";
import { readBoundedTextFile } from "../../platform/files.ts";
import { parseJsoncObject } from "../../text/jsonc.ts";

const MAX_SETTINGS_BYTES = 4 * 1024 * 1024;

const SYSTEM_DIRECTORIES: Partial<Record<typeof Deno.build.os, string>> = {
  darwin: "/Library/Application Support/QwenCode",
  windows: "C:/ProgramData/qwen-code",
};

/** One of Qwen Code's settings files. A file that does not exist has neither optional field. */
export interface HostSettings {
  scope: "system-defaults" | "user" | "workspace" | "system";
  path: string;
  settings?: JsonObject;
  /** Why the file cannot be read. It never quotes the file, which may hold keys. */
  problem?: string;
}

/** Returns Qwen Code's settings in all four scopes. A later one overrides an earlier one. */
export function readHostSettings(
  paths: Pick<Paths, "qwenHome" | "project">,
  environment: Environment,
): HostSettings[] {
  const systemPath = environment.QWEN_CODE_SYSTEM_SETTINGS_PATH ||
    `${SYSTEM_DIRECTORIES[Deno.build.os] ?? "/etc/qwen-code"}/settings.json`;
  const defaultsPath = environment.QWEN_CODE_SYSTEM_DEFAULTS_PATH ||
    `${dirname(systemPath)}/system-defaults.json`;
  return [
    readSettingsFile("system-defaults", defaultsPath),
    readSettingsFile("user", `${paths.qwenHome}/settings.json`),
    readSettingsFile("workspace", `${paths.project}/.qwen/settings.json`),
    readSettingsFile("system", systemPath),
  ];
}

export function readSettingsFile(scope: HostSettings["scope"], path: string): HostSettings {
  try {
    const text = readBoundedTextFile(path, MAX_SETTINGS_BYTES);
    return text === undefined
      ? { scope, path }
      : { scope, path, settings: parseJsoncObject(text) ?? {} };
  } catch (error) {
    const problem = error instanceof SyntaxError ? "it is not valid JSON" : getErrorMessage(error);
    return { scope, path, problem };
  }
}
