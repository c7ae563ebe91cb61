import { printLine } from "../platform/stdio.ts";
import { type CommandDefinition, defineCommand } from "./framework/command.ts";
import { FORMAT_OPTION, printResult } from "./framework/format.ts";
import { formatHelp } from "./framework/help.ts";
import { createUnknownCommandError, resolveCommand } from "./framework/parse.ts";
import { listCommands } from "./framework/tree.ts";

export function createHelpCommand(root: CommandDefinition): CommandDefinition {
  return defineCommand({
    summary: "Show the help of a command",
    description: "The JSON format lists the command and all of its subcommands.",
    operands: ["[COMMAND...]"],
    listOperandChoices: () => Object.keys(root.subcommands ?? {}),
    options: { format: FORMAT_OPTION },
    reportsSettingsProblems: true,
    async run({ operands, options }) {
      const { command, path, args } = await resolveCommand(root, operands);
      if (args.length > 0 && command.subcommands) throw createUnknownCommandError(command, args[0]);
      if (options.format === "text") {
        printLine(await formatHelp(command, ["agent-sec", ...path].join(" ")));
        return 0;
      }
      const commands = (await listCommands(command, path)).map(({ path, command }) => {
        const { summary, description, operands = [], options = {} } = command;
        return { path, summary, description, operands, options };
      });
      printResult("json", commands, []);
      return 0;
    },
  });
}
