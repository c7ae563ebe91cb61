import { dirname } from "pathe";
import { pathExists, tryOrUndefined } from "../../platform/files.ts";
import { findWorkTreeRoot } from "../git.ts";
import type { Checkpoint } from "./manifest.ts";

/**
 * Returns the real path of the git work tree that contains `directory`. Outside one, it is that of
 * `launchDirectory` if it contains `directory`, and otherwise that of `directory`.
 */
export function findProjectRoot(directory: string, launchDirectory: string): string {
  const [path, launchPath] = [directory, launchDirectory]
    .map((each) => tryOrUndefined(() => Deno.realPathSync(each)) ?? each);
  return findWorkTreeRoot(path) ?? (path.startsWith(`${launchPath}/`) ? launchPath : path);
}

/** Returns the `checkpoints` of the innermost project that contains `directory` and has any. */
export function filterByProject(
  checkpoints: readonly Checkpoint[],
  directory: string,
): Checkpoint[] {
  for (let path = tryOrUndefined(() => Deno.realPathSync(directory)) ?? directory;;) {
    const matches = checkpoints.filter(({ project }) => project === path);
    if (matches.length > 0 || pathExists(`${path}/.git`) || dirname(path) === path) return matches;
    path = dirname(path);
  }
}
