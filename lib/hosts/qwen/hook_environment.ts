import type { Settings } from "../../config/table.ts";
import type { Environment } from "../../core/environment.ts";
import { readEnvFiles, toVariableFile, type VariableFile } from "./env_files.ts";
import { readHostSettings } from "./host_settings.ts";

/** Returns every file from which Qwen Code sets variables in the project, in order of precedence. */
export function readVariableFiles({ paths, environment }: Settings): VariableFile[] {
  const settingsFiles = readHostSettings(paths, environment).toReversed();
  return [...readEnvFiles(paths), ...settingsFiles.map(toVariableFile)];
}

/** Returns the first of `files` that sets the variable `name`. */
export function findVariableFile(files: VariableFile[], name: string): VariableFile | undefined {
  return files.find(({ variables }) => variables.has(name));
}

/**
 * Predicts the variables that Qwen Code passes to a hook in the project of `settings`.
 *
 * @param isApplied Selects the files that take effect. The default is all.
 */
export function getHookEnvironment(
  settings: Settings,
  isApplied: (file: VariableFile) => boolean = () => true,
): Environment {
  const files = readVariableFiles(settings);
  const appliedFiles = files.filter(isApplied);
  return Object.fromEntries(
    Object.entries(settings.environment).map(([name, value]) => {
      // Qwen Code lets no project set this one.
      if (name === "QWEN_HOME") return [name, value];
      // Inside a session, our own environment already contains the values from the files.
      const isExported = value !== undefined &&
        value !== findVariableFile(files, name)?.variables.get(name);
      return [name, isExported ? value : findVariableFile(appliedFiles, name)?.variables.get(name)];
    }),
  );
}
