import type { Severity } from "../../core/scan.ts";
import { normalizeProgramName } from "./analysis/program_name.ts";
import { hasSubcommands } from "./rules/pattern.ts";
import type { ShellRule } from "./types.ts";

/** A rule from the user's settings. Every field that is present must match. */
interface CustomCommandRule {
  id: string;
  program: string;
  /** The first operands, in order. */
  subcommand?: string[];
  /** At least one of these must be set. */
  flags?: string[];
  /** Must return true for at least one argument. */
  args?: (arg: string) => boolean;
  severity: Severity;
  summary: string;
  advice?: string;
}

export function createCommandRule(spec: CustomCommandRule): ShellRule {
  const { id, severity, summary, advice, flags = [], args } = spec;
  const subcommands = (spec.subcommand ?? []).map((word) => word.toLowerCase());
  return {
    id,
    severity,
    summary: { en: summary, zh: summary },
    advice: advice === undefined ? undefined : { en: advice, zh: advice },
    triggers: [normalizeProgramName(spec.program)],
    matches: (call) =>
      hasSubcommands(call, subcommands) &&
      (flags.length === 0 || call.hasFlag(...flags)) &&
      (args === undefined || call.args.some((arg) => args(arg))),
  };
}
