import type { SourceLanguage } from "./analysis/analyze.ts";
import { evaluateShellRules } from "./evaluate_rules.ts";
import type { ShellContext, ShellScan } from "./types.ts";

export type { ShellContext, ShellFinding, ShellRule, ShellScan } from "./types.ts";

/** Scans `source`, a shell command or a program, by its text alone. Nothing is run. */
export function scanShell(
  source: string,
  context: ShellContext,
  language: SourceLanguage = "shell",
): ShellScan {
  return evaluateShellRules(source, language, context).scan;
}
