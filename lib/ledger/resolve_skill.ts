import { basename, dirname } from "pathe";
import type { SkillDiscovery } from "../core/skill_discovery.ts";
import { pathExists } from "../platform/files.ts";
import { sha256 } from "./content/hash.ts";
import { tryRealPath } from "./content/inventory.ts";
import type { SkillIdentity } from "./records/record.ts";
import type { LedgerStore } from "./records/store.ts";

/** A skill's directory and the history that it is verified against. */
export interface Skill extends SkillIdentity {
  /** Undefined for an unmanaged skill. */
  historyId?: string;
  /** True if it is unmanaged and a managed skill in another root has the same name. */
  shadowsManagedSkill?: boolean;
}

/**
 * Finds the history for `directory`: its own, that of a managed skill formerly at this path, or
 * that of a skill called `name` that was renamed, copied within a root, moved across roots or moved
 * with its project.
 */
export async function resolveSkill(
  store: LedgerStore,
  discovery: SkillDiscovery,
  directory: string,
  name: string,
): Promise<Skill> {
  const path = tryRealPath(directory) ?? directory;
  const locations = [...new Set([path, ...getPathVariants(directory)])];
  const skill = { path, name, locations };
  const id = await sha256(path);
  if (store.hasHistory(id)) return { ...skill, historyId: id };

  const managed = store.listIdentities();
  const sameNameSkills = managed.filter((other) => other.name === name);
  const filterByParent = (parents: string[]) =>
    sameNameSkills.filter((other) =>
      other.locations.some((location) => parents.includes(dirname(location)))
    );
  const sameNameSkillsInRoots = sameNameSkills.length === 0 ? [] : filterByParent(
    [...discovery.listRoots()].flatMap((root) => [root.path, tryRealPath(root.path) ?? root.path]),
  );
  const owner =
    managed.find((other) => other.locations.some((location) => locations.includes(location))) ??
      filterByParent(locations.map((location) => dirname(location)))[0] ??
      sameNameSkillsInRoots.find((other) => !pathExists(other.path)) ??
      sameNameSkills.find((other) =>
        getProjectRelativePath(other.path) === getProjectRelativePath(path) &&
        !pathExists(other.path)
      );
  return {
    ...skill,
    historyId: owner?.id,
    shadowsManagedSkill: owner === undefined && sameNameSkillsInRoots.length > 0,
  };
}

/** Returns `directory` as given, and with the links in its parent path resolved. */
export function getPathVariants(directory: string): string[] {
  const parent = tryRealPath(dirname(directory));
  return parent === undefined ? [directory] : [directory, `${parent}/${basename(directory)}`];
}

/** Returns the last three segments of `path`: the root's two and the skill's directory. */
function getProjectRelativePath(path: string): string {
  return path.split("/").slice(-3).join("/");
}
