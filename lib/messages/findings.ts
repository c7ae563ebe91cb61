import type { CheckResult } from "../core/check.ts";
import type { Language } from "../core/localized.ts";
import type { Finding } from "../core/scan.ts";
import { GUARD_MESSAGES } from "./guards.ts";

const MAX_LISTED_FINDINGS = 3;

/** Returns a label for the checked text, such as "a tool's output (read_file notes.md)". */
export function formatSource(
  { source, subject }: Pick<CheckResult, "source" | "subject">,
  language: Language,
): string {
  const { sources, withSubject } = GUARD_MESSAGES[language];
  return subject ? withSubject(sources[source], subject) : sources[source];
}

/** Lists the first few distinct `findings`, the most severe first, and counts the rest. */
export function formatFindings(
  findings: readonly Finding[],
  language: Language,
  formatFinding: (finding: Finding) => string = formatRuleAndEvidence,
): string {
  const { listSeparator, moreItems } = GUARD_MESSAGES[language];
  const sorted = findings.toSorted((first, second) =>
    Number(second.severity === "deny") - Number(first.severity === "deny")
  );
  const distinct = [...new Map(sorted.map((item) => [formatRuleAndEvidence(item), item])).values()];
  const items = distinct.slice(0, MAX_LISTED_FINDINGS).map(formatFinding);
  if (distinct.length > items.length) items.push(moreItems(distinct.length - items.length));
  return items.join(listSeparator);
}

export function formatRuleAndEvidence({ rule, evidence }: Finding): string {
  return evidence ? `${rule} ${evidence}` : rule;
}
