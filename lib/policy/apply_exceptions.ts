import type { CheckResult } from "../core/check.ts";
import type { Finding } from "../core/scan.ts";
import type { Paths } from "../config/table.ts";
import { loadExceptions, type Subject } from "./exceptions.ts";

/** Parts the findings that count from those that the user has excused. */
export function applyExceptions<F extends Finding & { type?: string }>(
  paths: Paths,
  allFindings: F[],
  getSubject: (finding: F) => Subject,
): { findings: F[]; suppressedFindings: CheckResult["suppressedFindings"] } {
  const exceptions = loadExceptions(paths);
  const findings: F[] = [];
  const suppressedFindings: CheckResult["suppressedFindings"] = [];
  for (const finding of allFindings) {
    const subject = getSubject(finding);
    const exception = exceptions.find(finding.rule, subject, finding.type);
    if (exception === undefined) findings.push(finding);
    else suppressedFindings.push({ ...finding, exception });
  }
  return { findings, suppressedFindings };
}
