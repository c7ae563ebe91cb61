import { type CheckResult, type GuardResult, isCheckResult } from "../core/check.ts";
import { createScan, getIncompleteReason } from "../core/scan.ts";
import type { GuardContext } from "../guards/guard.ts";
import { formatFindings, formatSource } from "../messages/findings.ts";
import { GUARD_MESSAGES } from "../messages/guards.ts";
import { DEFERRED_CHECKS } from "../session/lists.ts";
import { rememberInjection } from "./notices.ts";

// Where a result can be withheld only by ending the turn, the host keeps it in the conversation.
// Its check is therefore deferred: it refuses the next prompt once, or warns if the turn goes on.

const MAX_STORED_FINDINGS = 20;

/** Defers the checks in `results` that end the turn, and adds the deferred checks that are due. */
export function resolveDeferredChecks(
  results: GuardResult[],
  context: GuardContext,
): GuardResult[] {
  const { event, capabilities, session, settings } = context;
  const { deferred, findingsNotice } = GUARD_MESSAGES[settings.language];
  if (capabilities.blockEndsTurn) {
    return results.map((result) => {
      if (result.action !== "block" || !isCheckResult(result)) return result;
      // A subagent stops, and its results are dropped with it.
      if (context.ids.agent === undefined) deferCheck(result, context);
      return {
        ...result,
        reason: deferred.turnEnded(formatCause(result, context)),
        endsTurn: true,
      };
    });
  }
  if (event.kind !== "prompt" && event.kind !== "stop") return results;

  const dueChecks = session.takeItems(DEFERRED_CHECKS);
  // Nothing stops the prompt after this one from carrying them.
  rememberInjection(context, dueChecks);
  return results.concat(dueChecks.map((check): CheckResult => {
    const cause = formatCause(check, context);
    if (event.kind === "prompt") {
      return { ...check, action: "block", reason: deferred.promptBlocked(cause) };
    }
    const notice = findingsNotice(
      formatFindings(check.scan.findings, settings.language),
      formatSource(check, settings.language),
    );
    return { ...check, action: "warn", userMessage: deferred.possiblySent(cause), notice };
  }));
}

function deferCheck(check: CheckResult, { event, ids, session }: GuardContext): void {
  const { category, source, mode, subject, action, protectAction } = check;
  const findings = check.scan.findings.slice(0, MAX_STORED_FINDINGS);
  const scan = createScan(findings, getIncompleteReason(check.scan));
  const toolCall = { id: ids.toolCall, name: "tool" in event ? event.tool.name : undefined };
  session.appendItems(DEFERRED_CHECKS, [
    { category, source, mode, subject, action, protectAction, scan, toolCall },
  ]);
}

function formatCause(check: CheckResult, { host, settings: { language } }: GuardContext): string {
  const { found, unchecked } = GUARD_MESSAGES[language].deferred;
  const source = formatSource(check, language);
  const rules = [...new Set(check.scan.findings.map(({ rule }) => rule))].join(", ");
  return rules ? found(rules, source, host.displayName) : unchecked(source, host.displayName);
}
