import type { ProjectOverride, VariablePaths } from "../../core/environment.ts";
import {
  listProjectDirectories,
  readProjectEnvFiles,
  readUserEnvFiles,
  toVariableFile,
} from "./env_files.ts";
import { readSettingsFile } from "./host_settings.ts";

/**
 * Returns the project's file from which Qwen Code may have set the variable `name` to `value`, or
 * undefined if the value is the user's. Ancestors count, because a command can run in a subdirectory.
 */
export function findProjectOverride(
  paths: VariablePaths,
  name: string,
  value: string,
): ProjectOverride | undefined {
  const settingsFiles = listProjectDirectories(paths).map((directory) =>
    toVariableFile(readSettingsFile("workspace", `${directory}/.qwen/settings.json`))
  );
  const projectFiles = [...readProjectEnvFiles(paths), ...settingsFiles];
  const file = projectFiles.find(({ variables }) => variables.get(name) === value) ??
    // Qwen Code expands `$NAME` in its settings, so such an entry can yield any value.
    settingsFiles.find(({ variables }) => variables.get(name)?.includes("$")) ??
    projectFiles.find(({ problem }) => problem !== undefined);
  if (file === undefined) return undefined;

  const userSettings = readSettingsFile("user", `${paths.qwenHome}/settings.json`);
  const userValue = [...readUserEnvFiles(paths), toVariableFile(userSettings)]
    .find(({ variables }) => variables.has(name))?.variables.get(name);
  return userValue === value ? undefined : { path: file.path, readError: file.problem, userValue };
}
