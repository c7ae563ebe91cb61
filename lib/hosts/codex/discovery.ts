import type { Environment, VariablePaths } from "../../core/environment.ts";
import type { SkillDiscovery } from "../../core/skill_discovery.ts";
import { combinePaths } from "../markdown_files.ts";
import { createSkillDiscovery, listProjectDirectories } from "../skill_discovery.ts";
import { getHomeDirectory } from "./paths.ts";

export function getSkillDiscovery(
  { project, home }: VariablePaths,
  environment: Environment,
): SkillDiscovery {
  return createSkillDiscovery(() =>
    [
      ...combinePaths(listProjectDirectories(project), [".agents/skills", ".codex/skills"]),
      `${home}/.agents/skills`,
      `${getHomeDirectory(home, environment)}/skills`,
    ].map((path) => ({ path }))
  );
}

export function listInstructionFiles(
  { project, home }: VariablePaths,
  environment: Environment,
): string[] {
  const directories = [...listProjectDirectories(project), getHomeDirectory(home, environment)];
  return combinePaths(directories, ["AGENTS.md", "AGENTS.override.md"]);
}
