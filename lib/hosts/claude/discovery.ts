import type { Environment, VariablePaths } from "../../core/environment.ts";
import { isObject } from "../../core/json.ts";
import type { SkillDiscovery } from "../../core/skill_discovery.ts";
import { readJsonFileOrEmpty } from "../json_file.ts";
import { combinePaths, listMarkdownFiles } from "../markdown_files.ts";
import { createSkillDiscovery, listProjectDirectories } from "../skill_discovery.ts";
import { getHomeDirectory } from "./paths.ts";

export function getSkillDiscovery(
  { project, home }: VariablePaths,
  environment: Environment,
): SkillDiscovery {
  const homeDirectory = getHomeDirectory(home, environment);
  return createSkillDiscovery(() => [
    { path: `${homeDirectory}/skills` },
    ...listProjectDirectories(project).map((directory) => ({
      path: `${directory}/.claude/skills`,
    })),
    ...listPluginRoots(homeDirectory),
  ], { matchesDirectoryName: true });
}

export function listInstructionFiles(
  { project, home }: VariablePaths,
  environment: Environment,
): string[] {
  const homeDirectory = getHomeDirectory(home, environment);
  return [
    `${homeDirectory}/CLAUDE.md`,
    ...combinePaths(listProjectDirectories(project), [
      "CLAUDE.md",
      "CLAUDE.local.md",
      ".claude/CLAUDE.md",
      "AGENTS.md",
    ]),
    ...combinePaths([`${project}/.claude`, homeDirectory], ["rules", "agents"])
      .flatMap((directory) => listMarkdownFiles(directory)),
  ];
}

/** The keys of `plugins` have the form `NAME@MARKETPLACE`. */
function listPluginRoots(homeDirectory: string): { path: string; namePrefix: string }[] {
  const { plugins } = readJsonFileOrEmpty(`${homeDirectory}/plugins/installed_plugins.json`);
  return Object.entries(isObject(plugins) ? plugins : {}).flatMap(([key, installations]) =>
    [installations].flat().filter(isObject).flatMap(({ installPath }) =>
      typeof installPath === "string"
        ? { path: `${installPath}/skills`, namePrefix: `${key.split("@")[0]}:` }
        : []
    )
  );
}
