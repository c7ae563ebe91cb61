import { dirname } from "pathe";
import type { SkillDiscovery, SkillRoot } from "../core/skill_discovery.ts";
import { findWorkTreeRoot } from "../workspace/git.ts";

/**
 * Returns the discovery of a host that may load any skill in the roots of `listRoots`. No match ends
 * the search, so every skill with the requested name is checked.
 */
export function createSkillDiscovery(
  listRoots: () => Omit<SkillRoot, "isCertain">[],
  rules: Partial<SkillDiscovery> = {},
): SkillDiscovery {
  return {
    listRoots: () => listRoots().map((root) => ({ ...root, isCertain: false })),
    disabledNames: new Set(),
    getLoadError: () => undefined,
    ...rules,
  };
}

/** Returns `project` and its parents up to the root of its Git work tree, the nearest first. */
export function listProjectDirectories(project: string): string[] {
  const root = findWorkTreeRoot(project) ?? project;
  const directories = [project];
  while (directories.at(-1) !== root) directories.push(dirname(directories.at(-1)!));
  return directories;
}
