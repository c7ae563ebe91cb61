import { ENVIRONMENT_VARIABLES } from "../hosts/variables.ts";
import { loadSettings } from "../config/load.ts";
import { getErrorMessage } from "../core/errors.ts";
import { RUNTIME, VERSION } from "../core/version.ts";
import { defaultAdapter, listHostProtections } from "../hosts/registry.ts";
import { captureEnvironment } from "../platform/environment.ts";
import { printError, printLine } from "../platform/stdio.ts";
import { rootCommand } from "./commands.ts";
import { UsageError } from "./framework/command.ts";
import { FORMAT_OPTION, type OutputFormat, printResult } from "./framework/format.ts";
import { formatHelp } from "./framework/help.ts";
import { isHelpRequested, parseArguments, resolveCommand } from "./framework/parse.ts";
import { printProblems } from "./problems.ts";
import { splitTraceContext } from "./trace_context.ts";

/** Runs the command line `args`, and returns the exit code. */
async function runCli(args: string[]): Promise<number> {
  let commandLine = "agent-sec";
  let errorExitCode = 1;
  try {
    const { rest } = splitTraceContext(args);
    if (rest[0] === "--version" || rest[0] === "-V") {
      const args = rest.slice(1);
      const command = { summary: "", options: { format: FORMAT_OPTION } };
      const format = parseArguments({ command, path: [], args }).options
        .format as unknown as OutputFormat;
      printResult(format, { version: VERSION, runtime: RUNTIME }, [
        `agent-sec ${VERSION} (${RUNTIME})`,
      ]);
      return 0;
    }
    const resolved = await resolveCommand(rootCommand, rest);
    const { command, path } = resolved;
    commandLine = [commandLine, ...path].join(" ");
    errorExitCode = command.errorExitCode ?? errorExitCode;
    if (rest.length === 0 || isHelpRequested(resolved)) {
      printLine(await formatHelp(command, commandLine));
      return 0;
    }
    const { options, operands } = parseArguments(resolved);
    const host = defaultAdapter;
    const environment = captureEnvironment(ENVIRONMENT_VARIABLES);
    const settings = await loadSettings({
      projectDirectory: Deno.cwd(),
      environment,
      host,
      listHostProtections,
    });
    if (!command.reportsSettingsProblems) printProblems(settings.problems, settings);
    return await command.run!({ options, operands, settings, host });
  } catch (error) {
    return reportError(error, commandLine, errorExitCode);
  }
}

/** Prints `error`, and returns the exit code for it. */
function reportError(error: unknown, commandLine: string, errorExitCode: number): number {
  // The reader of our output has exited early, as `head` does.
  if (error instanceof Deno.errors.BrokenPipe) return 0;
  printError(`agent-sec: ${getErrorMessage(error)}`);
  if (!(error instanceof UsageError)) return errorExitCode;
  printError(`Try ${commandLine} --help`);
  return 2;
}

runCli(Deno.args).then(Deno.exit);
