import { isWithholding } from "../core/action.ts";
import { type GuardResult, isCheckResult } from "../core/check.ts";
import type { AgentEvent, ToolResultEvent } from "../core/event.ts";
import type { GuardResponse } from "../core/response.ts";
import type { GuardContext } from "../guards/guard.ts";
import { applyOnIncomplete } from "../policy/incomplete.ts";
import { mergeResults } from "../policy/merge.ts";
import { resolveDeferredChecks } from "./deferred_checks.ts";
import { finalizeToolEvent } from "./finalize_tool_event.ts";
import type { HookArguments, HookName } from "./hook_arguments.ts";
import { appendPendingContext, queueNotices, rememberInjection } from "./notices.ts";
import { recordEvent } from "./record_event.ts";
import { buildTurnSummary } from "./turn_summary.ts";
import { createGuardContext, type RequestContext } from "./guard_context.ts";
import { catchFailure, runGuards } from "./run_guards.ts";

/** Runs the guards concurrently, applies policy, writes the records and returns one response. */
export async function runHooks(
  requestContext: RequestContext,
  { hooks, flags, forwarding }: HookArguments,
): Promise<GuardResponse> {
  const context = await createGuardContext(requestContext);
  const { event, settings, cli } = context;
  const isObserved = hooks.includes("observability");
  if (isObserved && forwarding !== "none" && cli) {
    await (await import("../guards/forward.ts")).forwardObservation(cli, context);
  }
  if (forwarding === "only") return { action: "none" };

  // The host ignores the response of observability alone, and Memo runs beside the guards.
  const isEnforcing = forwarding === "none" && !hooks.includes("memo");
  let requested = hooks.includes("memo")
    ? await (await import("../guards/memo.ts")).runMemo(context, flags)
    : await runGuards(context, hooks);
  if (isEnforcing) {
    requested = resolveDeferredChecks(
      requested.map((result) =>
        isCheckResult(result) ? applyOnIncomplete(result, context, settings) : result
      ),
      context,
    );
    requested = await catchFailure(
      "code_scan",
      () => finalizeToolEvent(requested, context, hooks.includes("code-scanner")),
      requested,
    );
  }
  const { response, results } = mergeResults(
    omitRepeatedResults(requested, context),
    settings.language,
  );

  const writeFailure = await recordEvent(
    context,
    results.filter(isCheckResult),
    isObserved && !isRepeatedResult(event),
  );
  if (isEnforcing && event.kind === "stop" && response.action !== "block") {
    response.userMessage = await buildTurnSummary(context, results, writeFailure);
  } else {
    queueNotices(context, results, writeFailure);
    if (isEnforcing) await updateSession(context, results, response, hooks);
  }
  const problems = isEnforcing
    ? settings.problems.map((problem) => problem[settings.language])
    : [];
  if (writeFailure !== undefined) problems.push(`not recorded: ${writeFailure}`);
  return { ...response, diagnostics: [...response.diagnostics ?? [], ...problems] };
}

/** Stores what later events need to know about the text that reaches the model. */
async function updateSession(
  context: GuardContext,
  results: GuardResult[],
  response: GuardResponse,
  hooks: HookName[],
): Promise<void> {
  appendPendingContext(context, response);
  if (response.action === "block") return;
  rememberInjection(context, results);
  if (
    !hooks.includes("code-scanner") || context.settings.values["codeScanner.mode"] === "observe"
  ) return;
  const rememberResult = async () => {
    await (await import("../guards/provenance_memory.ts")).rememberDestinations(context, results);
    return [];
  };
  queueNotices(context, await catchFailure("code_scan", rememberResult), undefined);
}

function isRepeatedResult(event: AgentEvent): event is ToolResultEvent {
  return event.kind === "tool-result" && event.delivery === "repeat";
}

/**
 * Keeps, of the results for a repeated failure, those that add something to the audit log. It has
 * had its own record, or else its call was refused and never ran.
 */
function omitRepeatedResults(
  results: GuardResult[],
  { event, recheck }: GuardContext,
): GuardResult[] {
  if (!isRepeatedResult(event) || event.status === "success") return results;
  return results.filter((result) =>
    !isCheckResult(result) || result.scan.status === "incomplete" ||
    (recheck === "withhold" ? isWithholding(result.action) : result.scan.findings.length > 0)
  );
}
