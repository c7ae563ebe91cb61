import type { VariablePaths } from "../../core/environment.ts";
import { combinePaths, listMarkdownFiles } from "../markdown_files.ts";
import { listProjectDirectories } from "../skill_discovery.ts";

/** InstructionsLoaded reports neither the rules nor the subagent definitions. */
export function listInstructionFiles({ project, qwenHome }: VariablePaths): string[] {
  return [
    ...combinePaths([...listProjectDirectories(project), qwenHome], ["QWEN.md", "AGENTS.md"]),
    ...combinePaths([`${project}/.qwen`, qwenHome], ["rules", "agents"])
      .flatMap((directory) => listMarkdownFiles(directory)),
  ];
}
