import type { Paths } from "../config/table.ts";
import { readProjectGrants } from "../policy/project_grants.ts";
import { sha256 } from "./content/hash.ts";
import { createInventory } from "./content/inventory.ts";

/**
 * Returns a digest of the paths, contents and link targets in the skill `directory`. It omits the
 * location and the file modes, so that it is the same in every checkout.
 */
export async function computeSkillDigest(directory: string): Promise<string> {
  const entries = (await createInventory(directory))
    .map(({ path, sha256, link }) => [path, sha256 ?? null, link ?? null]);
  return `sha256:${await sha256(JSON.stringify(entries))}`;
}

/** Returns true if the project's trusted config lists the digest of the skill in `directory`. */
export async function isSkillApproved(paths: Paths, directory: string): Promise<boolean> {
  const { status, approvedSkills } = readProjectGrants(paths);
  if (status !== "trusted" || approvedSkills.length === 0) return false;
  // A skill that cannot be read has no digest, and keeps the verdict that it has.
  const skillDigest = await computeSkillDigest(directory).catch(() => undefined);
  return approvedSkills.some(({ digest }) => digest === skillDigest);
}
