import { loadPatternRules } from "../config/custom_rules/patterns.ts";
import { Budget } from "../config/custom_rules/project_budget.ts";
import type { DeclaredRules } from "../config/table.ts";
import type { SensitiveFinding, SensitiveOptions } from "../scanners/sensitive/scan.ts";
import { scanStructured, type StructuredScan } from "../scanners/sensitive/structured.ts";
import { flattenJson } from "../text/flatten_json.ts";

/** Characters times patterns. More could outlast the host's timeout and lose every verdict. */
const MAX_PATTERN_WORK = 4_000_000;
/** One word with a digit, as keys and identifiers are. */
const TOKEN_SHAPE = /^(?=.*\d)[\w+=-]{8,200}$/;

export type CustomPatternScan = StructuredScan & { projectRuleFailure?: string };

/**
 * Scans `value` with the built-in rules and the patterns of `declared`. If the project's patterns
 * exceed their budget, that sets `projectRuleFailure` and leaves the scan complete: an incomplete
 * scan keeps text out of the audit log, which a project must not be able to cause.
 *
 * @param hasDeadline False outside hooks, where the size of `value` does not limit the patterns.
 */
export async function scanWithCustomPatterns(
  value: unknown,
  options: SensitiveOptions,
  declared: DeclaredRules,
  hasDeadline: boolean,
): Promise<CustomPatternScan> {
  const { length } = flattenJson(value);
  const budget = new Budget();
  if (!hasDeadline) budget.extendForText(length);
  const { rules } = await loadPatternRules(declared, budget);
  // The administrator's come first, so that a user's patterns cannot crowd them out.
  const trustedRules = rules.filter(({ scope }) => scope !== "project");
  const maxCount = hasDeadline ? Math.floor(MAX_PATTERN_WORK / length) : Infinity;
  const customRules = [
    ...trustedRules.slice(0, maxCount),
    ...rules.filter(({ scope }) => scope === "project"),
  ];
  const scan = scanStructured(value, { ...options, customRules });

  // By default only tokens are redacted for a project, or it could blank commands in the log.
  const isRedactedByDefault = (finding: SensitiveFinding) =>
    !finding.isProjectRule || TOKEN_SHAPE.test(scan.getValue(finding));
  const result = {
    ...scan,
    redact: (findings = scan.findings.filter(isRedactedByDefault)) => scan.redact(findings),
    projectRuleFailure: budget.isExhausted
      ? "the text is too large for the project's patterns"
      : undefined,
  };
  if (trustedRules.length <= maxCount) return result;
  return { ...result, status: "incomplete", reason: "the text is too large for your own patterns" };
}
