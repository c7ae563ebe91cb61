import type { GuardResult } from "../core/check.ts";
import type { Language } from "../core/localized.ts";
import { type GuardResponse, joinDistinctLines, mergeResponses } from "../core/response.ts";
import { GUARD_MESSAGES } from "../messages/guards.ts";

/**
 * Merges `requestedResults` into one response, and returns them with the actions that take effect:
 * once something is blocked, nothing is asked, masked or passed with a warning.
 */
export function mergeResults(
  requestedResults: readonly GuardResult[],
  language: Language,
): { response: GuardResponse; results: GuardResult[] } {
  const isBlocked = requestedResults.some(({ action }) => action === "block");
  const results = requestedResults.map((result): GuardResult =>
    isBlocked && result.action !== "block" && result.action !== "none"
      ? {
        ...result,
        action: "none",
        userMessage: undefined,
        modelMessage: undefined,
        notice: undefined,
      }
      : result
  );
  const response = mergeResponses(results);
  if (response.action === "ask") {
    // A headless run turns a question into a refusal, which the model then reads.
    const { ifNotApproved } = GUARD_MESSAGES[language];
    response.modelMessage = joinDistinctLines([response.modelMessage, ifNotApproved]);
  }
  return { response, results };
}
