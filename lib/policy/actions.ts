import type { SettingValues } from "../config/table.ts";
import { type Action, isWithholding } from "../core/action.ts";
import type { TextSource } from "../core/check.ts";
import type { EventKind } from "../core/event.ts";
import type { Capabilities } from "../core/request.ts";
import type { Verdict } from "../core/scan.ts";

// The decision tables. Each maps a mode and a verdict to an action, whatever the host can enforce.

export function getSensitiveAction(
  mode: SettingValues["piiChecker.mode"],
  verdict: Verdict,
  source: TextSource,
): Action {
  if (verdict === "pass" || mode === "observe") return "none";
  if (source === "tool_output" && mode === "redact") return "redact";
  if (verdict === "warn" || mode === "warn") return "warn";
  if (mode === "ask") return source === "tool_input" ? "ask" : "warn";
  return "block";
}

export function getInjectionAction(
  mode: SettingValues["promptScanner.mode"],
  verdict: Verdict,
): Action {
  if (verdict === "pass" || mode === "observe") return "none";
  return mode === "warn" ? "warn" : "block";
}

/** Both severities get the mode's action, but a command that is only suspect after an injection asks. */
export function getCommandAction(
  mode: SettingValues["codeScanner.mode"],
  ruleIds: readonly string[],
): Action {
  if (ruleIds.length === 0 || mode === "observe") return "none";
  return ruleIds.every((ruleId) => ruleId.startsWith("session.")) ? "ask" : mode;
}

export function getIncompleteAction(
  onIncomplete: SettingValues["onIncomplete"],
  kind: EventKind | undefined,
): Action {
  if (onIncomplete === "ask") return kind === "tool-call" ? "ask" : "none";
  // Blocking a reply only makes the model write another.
  const isReply = kind === "stop" || kind === "subagent-stop";
  return onIncomplete === "block" && !isReply ? "block" : "none";
}

/** The substitutes for each action, the safest first. */
const FALLBACK_ACTIONS: Record<Action, Action[]> = {
  none: [],
  warn: [],
  ask: ["block", "warn"],
  redact: ["block", "warn"],
  block: ["warn"],
};

/** Returns `action` if the host can enforce it, or else the safest action that it can. */
export function limitActionToCapabilities(action: Action, capabilities: Capabilities): Action {
  if (capabilities.canWithholdLater && isWithholding(action)) return "none";
  return [action, ...FALLBACK_ACTIONS[action]].find((each) => capabilities.actions.has(each)) ??
    "none";
}
