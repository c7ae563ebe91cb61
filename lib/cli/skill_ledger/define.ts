import type { Verdict } from "../../core/scan.ts";
import { createBuiltinEngine } from "../../engines/builtin.ts";
import { ADAPTERS, defaultAdapter } from "../../hosts/registry.ts";
import type { SkillVerification } from "../../ledger/verification.ts";
import { printLine } from "../../platform/stdio.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import {
  type CommandContext,
  type CommandDefinition,
  defineCommand,
  type OptionDefinitions,
  UsageError,
} from "../framework/command.ts";
import { FAIL_ON_OPTION, type FailureThreshold, reachesThreshold } from "../framework/fail_on.ts";
import { createLedgerContext, type LedgerContext } from "./ledger.ts";
import type { Report } from "./output.ts";

const FORMAT_OPTION = {
  choices: ["text", "json"],
  description: "The output format. The default is text on a terminal and json otherwise",
} as const;

const HOST_OPTION = {
  choices: ADAPTERS.map(({ id }) => id),
  default: defaultAdapter.id,
  description: "The host whose skill directories are searched",
};

/** A subcommand of `skill-ledger`. It returns a report, which is printed in the chosen format. */
interface LedgerCommandDefinition<Options> extends Omit<CommandDefinition<Options>, "run"> {
  /** Adds `--fail-on`, with this default, to a command that reports `statuses`. */
  defaultThreshold?: FailureThreshold;
  run(context: LedgerContext, input: CommandContext<Options>): Promise<Report>;
}

/** Declares `command` with the `--host` and `--format` options that all ledger commands share. */
export function defineLedgerCommand<const Options extends OptionDefinitions = Record<never, never>>(
  command: LedgerCommandDefinition<Options>,
): CommandDefinition {
  const { defaultThreshold } = command;
  const failOnOption = {
    ...FAIL_ON_OPTION,
    default: defaultThreshold,
    description: "Exit 1 for deny and tampered skills, or with warn for any that is not pass",
  };
  return defineCommand({
    ...command,
    options: {
      ...command.options as OptionDefinitions,
      ...(defaultThreshold ? { "fail-on": failOnOption } : {}) as OptionDefinitions,
      host: HOST_OPTION,
      format: FORMAT_OPTION,
    },
    async run(input) {
      const context = await createLedgerContext(input.settings, input.options.host);
      const report = await command.run(context, input as CommandContext<Options>);
      const format = input.options.format ?? (Deno.stdout.isTerminal() ? "text" : "json");
      // The names of skills and files are untrusted, and may contain a secret.
      const output = format === "json"
        ? JSON.stringify(
          (await createBuiltinEngine(context.settings).scanSensitive(report.json)).redact(),
        )
        : await context.redactText(report.lines.map(escapeControlCharacters).join("\n"));
      printLine(output ?? "?");
      const { "fail-on": threshold = "never" } = input.options as { "fail-on"?: FailureThreshold };
      const isOverThreshold = report.statuses?.some((status) =>
        reachesThreshold(getStatusVerdict(status), threshold)
      );
      return report.isFailure || isOverThreshold ? 1 : 0;
    },
  });
}

/** Returns the severity of a skill's `status`, for `--fail-on`. */
export function getStatusVerdict(status: SkillVerification["status"]): Verdict {
  if (status === "deny" || status === "tampered") return "deny";
  return status === "pass" ? "pass" : "warn";
}

/** Throws unless exactly one of a DIR operand and `--all` is given. */
export function requireDirectoryOrAll(operands: string[], all: boolean): void {
  if (all === operands.length > 0) throw new UsageError("give either a skill's directory or --all");
}
