import type { Environment, VariablePaths } from "../../core/environment.ts";
import type { SkillDiscovery } from "../../core/skill_discovery.ts";
import { listSubdirectories } from "../../ledger/discovery/directories.ts";
import { combinePaths, listMarkdownFiles } from "../markdown_files.ts";
import { createSkillDiscovery, listProjectDirectories } from "../skill_discovery.ts";
import { getHomeDirectory } from "./paths.ts";

export function getSkillDiscovery(
  { project, home }: VariablePaths,
  environment: Environment,
): SkillDiscovery {
  const homeDirectory = getHomeDirectory(home, environment);
  return createSkillDiscovery(() =>
    combinePaths([
      `${project}/.agents`,
      `${project}/.gemini`,
      `${home}/.agents`,
      homeDirectory,
      ...listSubdirectories(`${homeDirectory}/extensions`),
    ], ["skills"]).map((path) => ({ path }))
  );
}

export function listInstructionFiles(
  { project, home }: VariablePaths,
  environment: Environment,
): string[] {
  const homeDirectory = getHomeDirectory(home, environment);
  return [
    ...combinePaths([...listProjectDirectories(project), homeDirectory], [
      "GEMINI.md",
      "AGENTS.md",
    ]),
    ...combinePaths([`${project}/.gemini`, homeDirectory], ["agents"])
      .flatMap((directory) => listMarkdownFiles(directory)),
  ];
}
