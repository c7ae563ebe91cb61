import type { SkillDiscovery } from "../../core/skill_discovery.ts";
import { pathExists } from "../../platform/files.ts";
import { listSkillDirectories, listSubdirectories } from "./directories.ts";
import { matchesSkillName, readSkillHeader, SKILL_FILE } from "./skill_file.ts";

const MAX_EXPANDED_DIRECTORIES = 64;

/** A skill that the host may load. */
export interface FoundSkill {
  /** The path through which the host reaches it, with links unresolved. */
  directory: string;
  /** The name without the root's prefix. */
  name: string;
  isHiddenFromModel?: boolean;
}

export interface SkippedDirectory {
  path: string;
  reason: string;
}

/**
 * Returns the skills that the host may load for `name`. The search continues past a match that the
 * host may skip, so that a decoy cannot divert the check from the skill that is loaded.
 */
export async function findSkillsByName(
  discovery: SkillDiscovery,
  name: string,
): Promise<FoundSkill[]> {
  const skills: FoundSkill[] = [];
  for (const { path, isCertain, namePrefix = "" } of discovery.listRoots()) {
    if (!name.startsWith(namePrefix)) continue;
    const skillName = name.slice(namePrefix.length);
    for (const directory of listSubdirectories(path)) {
      if (discovery.ignoredPathPattern?.test(directory)) continue;
      const header = await readSkillHeader(discovery, directory, skillName);
      const isSelectedByPath = discovery.matchesDirectoryName &&
        directory.endsWith(`/${skillName}`) && pathExists(`${directory}/${SKILL_FILE}`);
      if (!isSelectedByPath && !matchesSkillName(header, skillName)) continue;
      skills.push({ directory, name: skillName, isHiddenFromModel: header.isHiddenFromModel });
      if (isCertain && !header.otherNames) return skills;
    }
  }
  return skills;
}

/** Returns the skills called `name` among the directories that the expansion `prompt` names. */
export async function findExpandedSkills(
  discovery: SkillDiscovery,
  prompt: string,
  name: string,
): Promise<FoundSkill[]> {
  if (discovery.expansionPattern === undefined) return [];
  const directories = new Set<string>();
  for (const [, directory] of prompt.matchAll(discovery.expansionPattern)) {
    if (directories.add(directory).size === MAX_EXPANDED_DIRECTORIES) break;
  }
  const candidateNames = [name, name.slice(name.indexOf(":") + 1)];
  const skills: FoundSkill[] = [];
  for (const directory of directories) {
    const header = await readSkillHeader(discovery, directory);
    const skillName = candidateNames.find((candidate) => matchesSkillName(header, candidate));
    if (skillName !== undefined) skills.push({ directory, name: skillName });
  }
  return skills;
}

/** Returns every skill directory in the roots, including shadowed and hidden ones. */
export async function findAllSkills(
  discovery: SkillDiscovery,
): Promise<{ directories: string[]; skipped: SkippedDirectory[] }> {
  const directories: string[] = [];
  const skipped: SkippedDirectory[] = [];
  for (const path of listSkillDirectories(discovery)) {
    const { loadError } = await readSkillHeader(discovery, path);
    if (loadError === undefined) directories.push(path);
    else skipped.push({ path, reason: loadError });
  }
  const { rootsSettingName: path = "skills", incompleteReason: reason } = discovery;
  if (reason !== undefined) skipped.push({ path, reason });
  return { directories, skipped };
}
