import { basename, dirname } from "pathe";
import type { SkillDiscovery } from "../core/skill_discovery.ts";
import { findExpandedSkills, findSkillsByName, type FoundSkill } from "./discovery/lookup.ts";

/** A name that is about to be loaded, and the skill that it resolves to. */
export interface SkillRequest {
  name: string;
  /** `hidden` if the skill is hidden or disabled; `absent` if it is in no root, as a bundled one. */
  found: FoundSkill | "hidden" | "absent";
}

/** Returns the skills that the model's skill tool may load for `name`. */
export async function resolveToolRequest(
  discovery: SkillDiscovery,
  name: string,
): Promise<SkillRequest[]> {
  const skills = await findSkillsByName(discovery, name);
  if (skills.length === 0) return [{ name, found: "absent" }];
  const visibleSkills = skills.filter((skill) =>
    !skill.isHiddenFromModel && !isDisabled(discovery, name, skill)
  );
  return visibleSkills.length === 0
    ? [{ name, found: "hidden" }]
    : visibleSkills.map((found) => ({ name, found }));
}

/** Returns the skills of the space-separated names in `commandName`, expanded to `prompt`. */
export async function resolveSlashCommand(
  discovery: SkillDiscovery,
  commandName: string,
  prompt: string,
): Promise<SkillRequest[]> {
  const requests: SkillRequest[] = [];
  for (const name of new Set(commandName.split(" ").filter(Boolean))) {
    let skills = await findExpandedSkills(discovery, prompt, name);
    if (skills.length === 0) {
      skills = (await findSkillsByName(discovery, name))
        .filter((skill) => !isDisabled(discovery, name, skill));
    }
    for (const skill of skills) {
      requests.push({ name, found: isBundled(discovery, skill) ? "absent" : skill });
    }
  }
  return requests;
}

function isDisabled({ disabledNames }: SkillDiscovery, name: string, skill: FoundSkill): boolean {
  return disabledNames.has(name.toLowerCase()) || disabledNames.has(skill.name.toLowerCase());
}

function isBundled(discovery: SkillDiscovery, { directory }: FoundSkill): boolean {
  const parent = dirname(directory);
  return basename(parent) === discovery.bundledRootName &&
    discovery.incompleteReason === undefined &&
    ![...discovery.listRoots()].some(({ path }) => path === parent);
}
