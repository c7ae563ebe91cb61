import type { Action } from "../../core/action.ts";
import type { RecordedFinding, SecurityEvent } from "../record.ts";
import { getEventKind } from "./event_kind.ts";
import type { Step } from "./steps.ts";

/** The outcomes of a step, in descending priority. A step can have several. */
export const OUTCOMES = [
  "would_stop",
  "blocked",
  "masked",
  "declined",
  "pending",
  "unchecked",
  "approved",
  "not_run",
  "noted",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

function isStoppingAction(action: Action): boolean {
  return action === "ask" || action === "redact" || action === "block";
}

/** Returns true if a check of `step` withheld the same text that `check` scanned. */
function isWithheldByAnyCheck(check: SecurityEvent, step: Step): boolean {
  const getTextStage = (other: SecurityEvent) =>
    getEventKind(other)?.replace("tool-batch", "tool-failure");
  return step.checks.some((other) =>
    getTextStage(other) === getTextStage(check) &&
    (other.action === "ask" ? !step.ran : isStoppingAction(other.action))
  );
}

/** Returns the outcome of `check` apart from `unchecked`, which is independent of it. */
function getOutcome(check: SecurityEvent, step: Step): Outcome | undefined {
  const { action, protect_action: protectAction } = check;
  if (action === "block") return "blocked";
  if (action === "redact") return "masked";
  if (action === "ask") {
    return step.ran === undefined ? "pending" : step.ran ? "approved" : "declined";
  }
  const wouldStop = isStoppingAction(protectAction);
  if (!wouldStop && listActiveFindings(check).length === 0) return undefined;
  if (isWithheldByAnyCheck(check, step)) return undefined;
  if (step.ran === false) return "not_run";
  if (check.details.result.facts?.approved !== undefined) return "approved";
  return wouldStop ? "would_stop" : "noted";
}

/** Returns the checks of `step` that have one of `outcomes`. */
export function listChecksWithOutcome(step: Step, ...outcomes: Outcome[]): SecurityEvent[] {
  return step.checks.filter((check) =>
    outcomes.some((outcome) =>
      outcome === "unchecked" ? check.result === "failed" : getOutcome(check, step) === outcome
    )
  );
}

/** Returns true if no scanner ran on `step`, unless it is an empty reply. */
export function hasNoChecks(step: Step): boolean {
  const needsCheck = step.kind !== "reply" || step.text !== undefined;
  return needsCheck && step.passed.length + step.checks.length === 0;
}

export function listOutcomes(step: Step): Outcome[] {
  if (hasNoChecks(step)) return ["unchecked"];
  return OUTCOMES.filter((outcome) => listChecksWithOutcome(step, outcome).length > 0);
}

/** Returns the findings of `check` that no exception suppresses. */
export function listActiveFindings(check: SecurityEvent): RecordedFinding[] {
  return check.details.result.findings.filter((finding) => finding.exception === undefined);
}
