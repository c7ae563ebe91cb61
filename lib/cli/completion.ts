import { printLine } from "../platform/stdio.ts";
import { type CommandDefinition, defineCommand } from "./framework/command.ts";
import { formatCompletionScript, SHELLS } from "./framework/completion.ts";
import { FORMAT_OPTION, printResult } from "./framework/format.ts";
import { parseChoice } from "./framework/values.ts";

export function createCompletionCommand(root: CommandDefinition): CommandDefinition {
  return defineCommand({
    summary: "Print a completion script for bash, zsh or fish",
    description: 'Load it from your shell\'s start-up file: eval "$(agent-sec completion bash)", ' +
      "the same for zsh after compinit, or agent-sec completion fish | source",
    operands: ["SHELL"],
    listOperandChoices: () => SHELLS,
    options: { format: FORMAT_OPTION },
    // A start-up file runs this in any directory, and must stay quiet.
    reportsSettingsProblems: true,
    async run({ operands, options }) {
      const shell = parseChoice(operands[0], "SHELL", SHELLS);
      const script = await formatCompletionScript(root, shell);
      if (options.format === "json") printResult("json", { shell, script }, []);
      else printLine(script);
      return 0;
    },
  });
}
