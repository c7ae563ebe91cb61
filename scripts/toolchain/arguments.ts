import type {
  CommandDefinition,
  OptionDefinitions,
  OptionValues,
} from "../../lib/cli/framework/command.ts";
import { formatHelp } from "../../lib/cli/framework/help.ts";
import { isHelpRequested, parseArguments } from "../../lib/cli/framework/parse.ts";

/** Parses the arguments of the script that `commandLine` runs. For `--help` it prints and exits. */
export async function parseScriptArguments<const Options extends OptionDefinitions>(
  commandLine: string,
  definition: CommandDefinition<Options>,
): Promise<{ options: OptionValues<Options>; operands: string[] }> {
  const resolved = { command: definition as CommandDefinition, path: [], args: Deno.args };
  if (isHelpRequested(resolved)) {
    console.log(await formatHelp(resolved.command, commandLine));
    Deno.exit();
  }
  const { options, operands } = parseArguments(resolved);
  return { options: options as OptionValues<Options>, operands };
}
