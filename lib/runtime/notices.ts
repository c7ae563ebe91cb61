import { type GuardResult, isCheckResult } from "../core/check.ts";
import type { Language } from "../core/localized.ts";
import { type GuardResponse, joinDistinctLines } from "../core/response.ts";
import type { GuardContext } from "../guards/guard.ts";
import { formatSource } from "../messages/findings.ts";
import { INJECTIONS, type Notice, NOTICES, PENDING_CONTEXT } from "../session/lists.ts";

/** Stores what the summary at the end of the turn has to report about this event. */
export function queueNotices(
  { session, settings, capabilities }: GuardContext,
  results: readonly GuardResult[],
  writeFailure: string | undefined,
): void {
  const notices = listNotices(results, writeFailure, settings.language)
    .filter(({ kind }) => kind !== "warning" || !capabilities.canNotifyUser);
  session.appendItems(NOTICES, notices);
}

export function listNotices(
  results: readonly GuardResult[],
  writeFailure: string | undefined,
  language: Language,
): Notice[] {
  const notices: Notice[] = [];
  for (const result of results) {
    if (result.notice !== undefined) notices.push({ kind: "warning", text: result.notice });
    if (isCheckResult(result) && result.scan.status === "incomplete") {
      const text = `${formatSource(result, language)}, ${result.scan.reason}`;
      notices.push({ kind: "unchecked", text });
    }
  }
  if (writeFailure !== undefined) notices.push({ kind: "unrecorded", text: writeFailure });
  return notices;
}

/** Stores the source of an injection in `results`, unless its text is still to be withheld. */
export function rememberInjection(
  { session, settings, capabilities }: GuardContext,
  results: readonly GuardResult[],
): void {
  if (capabilities.canWithholdLater && settings.values["promptScanner.mode"] === "deny") return;
  const injection = results.filter(isCheckResult)
    .find(({ category, scan }) => category === "prompt_scan" && scan.findings.length > 0);
  if (injection) {
    session.appendItems(INJECTIONS, [{ source: formatSource(injection, settings.language) }]);
  }
}

/** Adds the pending messages for the model to `response`, if its event can deliver them. */
export function appendPendingContext(
  { event, session }: GuardContext,
  response: GuardResponse,
): void {
  const canDeliver = event.kind === "prompt" ||
    (event.kind === "tool-result" && event.delivery !== "repeat");
  if (!canDeliver || response.action === "block") return;
  const messages = session.takeItems(PENDING_CONTEXT).map(({ modelMessage }) => modelMessage);
  response.modelMessage = joinDistinctLines([response.modelMessage, ...messages]);
}
