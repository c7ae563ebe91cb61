import { parse } from "dotenv";
import { dirname, normalize } from "pathe";
import { getErrorMessage } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import type { VariablePaths } from "../../core/environment.ts";
import { ignoreNotFound, tryOrUndefined } from "../../platform/files.ts";
import type { HostSettings } from "./host_settings.ts";

const MAX_ENV_FILE_BYTES = 1024 * 1024;

/** A file from which Qwen Code fills in the variables that the user has not exported. */
export interface VariableFile {
  path: string;
  owner: "user" | "project";
  variables: Map<string, string>;
  /** Why the file cannot be read. `variables` is then empty. */
  problem?: string;
}

/** Returns the `.env` files that Qwen Code loads in `project`, in order of precedence. */
export function readEnvFiles(paths: VariablePaths): VariableFile[] {
  return [...readProjectEnvFiles(paths).slice(0, 1), ...readUserEnvFiles(paths)];
}

/** Returns the `.env` files of `project` and of its ancestors below `home`, nearest first. */
export function readProjectEnvFiles(paths: VariablePaths): VariableFile[] {
  return listProjectDirectories(paths)
    .flatMap((directory) => [`${directory}/.qwen/.env`, `${directory}/.env`])
    .flatMap((path) => readEnvFile(path, "project") ?? []);
}

/** Returns the user's own `.env` files, in order of precedence. */
export function readUserEnvFiles({ home, qwenHome }: VariablePaths): VariableFile[] {
  return [...new Set([qwenHome, `${home}/.qwen`, home])]
    .flatMap((directory) => readEnvFile(`${directory}/.env`, "user") ?? []);
}

/** Returns the real path of `project` and of each ancestor, up to but excluding `home`. */
export function listProjectDirectories({ project, home }: VariablePaths): string[] {
  const [start, end] = [project, home].map((path) =>
    normalize(tryOrUndefined(() => Deno.realPathSync(path)) ?? path)
  );
  const directories: string[] = [];
  for (let path = start; path !== end && path !== directories.at(-1); path = dirname(path)) {
    directories.push(path);
  }
  return directories;
}

/** Returns the variables in the `env` object of one of Qwen Code's settings files. */
export function toVariableFile({ scope, path, settings, problem }: HostSettings): VariableFile {
  const entries = Object.entries(isObject(settings?.env) ? settings.env : {});
  return {
    path,
    owner: scope === "workspace" ? "project" : "user",
    variables: new Map(entries.map(([name, value]) => [name, String(value)])),
    problem,
  };
}

function readEnvFile(path: string, owner: VariableFile["owner"]): VariableFile | undefined {
  try {
    const info = ignoreNotFound(() => Deno.statSync(path));
    if (info === undefined) return undefined;
    // Python users often keep a virtual environment under this name.
    if (info.isDirectory) return { path, owner, variables: new Map() };
    if (!info.isFile) throw new Error("it is not a regular file");
    if (info.size > MAX_ENV_FILE_BYTES) throw new Error("it is larger than 1 MiB");
    // We need the values that Qwen Code sees, and it replaces invalid UTF-8 as this call does.
    const text = Deno.readTextFileSync(path);
    // The default parser takes quadratic time on blank lines.
    return { path, owner, variables: new Map(Object.entries(parse(text, { fast: true }))) };
  } catch (error) {
    return { path, owner, variables: new Map(), problem: getErrorMessage(error) };
  }
}
