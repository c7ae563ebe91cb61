import type { CheckResult } from "../../core/check.ts";
import { listOperations, type ToolCall } from "../../core/operation.ts";
import { createScan, type Finding } from "../../core/scan.ts";
import { RESTORE_MESSAGES } from "../../messages/restore.ts";
import { evaluateScan } from "../evaluate_scan.ts";
import type { GuardContext } from "../guard.ts";
import { formatCallLabel } from "../scan_targets.ts";

/** Why a call with a placeholder cannot simply run. */
export interface PlaceholderProblem {
  finding: Finding;
  /** The rest of the message, after the outcome and the rule id. */
  cause: string;
  /** The file that the call would write. */
  path?: string;
  /** The default is `block`. */
  action?: "ask";
}

/** Returns a check that asks about or refuses the call, unless an exception covers the problem. */
export function stopCall(
  { finding, cause, path, action }: PlaceholderProblem,
  tool: ToolCall,
  context: GuardContext,
): Promise<CheckResult> {
  const { values, language } = context.settings;
  const { needsApproval, notRun } = RESTORE_MESSAGES[language];
  return evaluateScan(context, {
    category: "pii_scan",
    source: "tool_input",
    label: formatCallLabel(tool),
    scan: createScan([finding]),
    mode: values["piiChecker.mode"],
    protectMode: "redact",
    getExceptionSubject: () => ({ path, command: listOperations(tool, "execute")[0]?.command }),
    getAction: (_, findings) => findings.length === 0 ? "none" : action ?? "block",
    describeAction: (_, check) => ({
      reason: (check.action === "ask" ? needsApproval : notRun)(finding.rule, cause),
    }),
  });
}
