import type { ConfigScope, DeclaredRules } from "../config/table.ts";
import { loadCommandRules } from "../config/custom_rules/commands.ts";
import { loadPatternRules } from "../config/custom_rules/patterns.ts";
import type { Localized } from "../core/localized.ts";
import type { Severity } from "../core/scan.ts";
import { INJECTION_RULES } from "../scanners/injection/rules/mod.ts";
import { getSeverity } from "../scanners/sensitive/findings.ts";
import { SENSITIVE_RULES } from "../scanners/sensitive/rules/all.ts";
import { SHELL_RULES } from "../scanners/shell/rules/index.ts";

export interface CatalogRule {
  id: string;
  severity?: Severity;
  summary?: Localized;
  advice?: Localized;
  /** The type of value that a sensitive-data rule finds. */
  type?: string;
  /** The config that declares a custom rule. */
  scope?: ConfigScope;
  examples?: { flagged: readonly string[]; clean: readonly string[] };
}

/** Returns the built-in rules of each scanner, followed by the valid ones of `declared`. */
export async function loadRuleCatalog(
  declared: DeclaredRules | undefined,
): Promise<Record<"command" | "sensitive" | "injection", CatalogRule[]>> {
  return {
    command: [...SHELL_RULES, ...declared ? (await loadCommandRules(declared)).rules : []],
    // The examples of these rules are templates for tests, or look like real credentials.
    sensitive: [
      ...SENSITIVE_RULES.map((rule) => ({
        ...rule,
        severity: getSeverity(rule),
        examples: undefined,
      })),
      ...declared ? (await loadPatternRules(declared)).rules : [],
    ],
    injection: [...INJECTION_RULES],
  };
}
