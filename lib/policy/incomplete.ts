import type { Settings } from "../config/table.ts";
import { type Action, getStrictestAction } from "../core/action.ts";
import type { CheckResult } from "../core/check.ts";
import { type EventKind, getIntendedKind } from "../core/event.ts";
import type { GuardRequest } from "../core/request.ts";
import { GUARD_MESSAGES } from "../messages/guards.ts";
import { getIncompleteAction, limitActionToCapabilities } from "./actions.ts";

/** Applies `onIncomplete` to `check` if its scan is incomplete and its action is less strict. */
export function applyOnIncomplete(
  check: CheckResult,
  { event, capabilities }: GuardRequest,
  { values: { onIncomplete }, language }: Settings,
): CheckResult {
  if (check.scan.status === "complete" || check.source === "tool_display") return check;
  const kind = getIntendedKind(event);
  const action = limitActionToCapabilities(getIncompleteAction(onIncomplete, kind), capabilities);
  // The turn summary reports every incomplete scan, so a warning would add nothing.
  if (action === "warn" || getStrictestAction([action, check.action]) === check.action) {
    return check;
  }
  const { incomplete, outcomes } = GUARD_MESSAGES[language];
  return {
    ...check,
    action,
    protectAction: getStrictestAction([action, check.protectAction]),
    reason: incomplete(outcomes[getOutcomeKey(action, kind)], check.scan.reason, onIncomplete),
    userMessage: undefined,
    modelMessage: undefined,
    notice: undefined,
  };
}

function getOutcomeKey(
  action: Action,
  kind: EventKind | undefined,
): keyof typeof GUARD_MESSAGES.en.outcomes {
  if (action === "ask") return "callNeedsApproval";
  if (kind === "prompt" || kind === "expansion") return "promptBlocked";
  if (kind === "tool-call") return "callBlocked";
  return kind === "tool-result" ? "outputBlocked" : "eventBlocked";
}
