import { type CommandDefinition, loadCommand } from "./command.ts";

export interface CommandNode {
  /** The names of the subcommands that lead to `command`. */
  path: string[];
  command: CommandDefinition;
}

/** Loads `command` and all of its descendants, each parent before its subcommands. */
export async function listCommands(
  command: CommandDefinition,
  path: string[] = [],
): Promise<CommandNode[]> {
  const nodes = [{ path, command }];
  for (const [name, loader] of Object.entries(command.subcommands ?? {})) {
    nodes.push(...await listCommands(await loadCommand(loader), [...path, name]));
  }
  return nodes;
}
