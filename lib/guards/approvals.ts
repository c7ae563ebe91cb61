import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { type CheckResult, type GuardResult, isCheckResult } from "../core/check.ts";
import type { ToolResultEvent } from "../core/event.ts";
import { listOperations, type ToolCall } from "../core/operation.ts";
import { type Finding, getVerdict } from "../core/scan.ts";
import { isRuleForbidden, readForbiddenRules } from "../policy/forbidden_exceptions.ts";
import { APPROVED_QUESTIONS, type Question } from "../session/lists.ts";
import type { SessionList } from "../session/session.ts";
import { createNameUuid } from "../text/name_uuid.ts";
import type { GuardContext } from "./guard.ts";

const MAX_TARGET_LENGTH = 256;

/**
 * Drops from `results` each question of severity `warn` that the user has approved in this agent
 * session, and stores the remaining ones until the call's result shows that they were approved.
 *
 * @param facts The state of the workspace that the call depends on. A change asks again.
 */
export async function applyEarlierApprovals(
  results: readonly GuardResult[],
  tool: ToolCall,
  facts: unknown,
  context: GuardContext,
): Promise<GuardResult[]> {
  const { session, projectDirectory } = context;
  const pendingList = getPendingList(tool, context);
  // Call ids can repeat, so a declined question must not be approved by a later call's result.
  session.takeItems(pendingList);
  if (!results.some(isWarningQuestion)) return [...results];

  const approvedDigests = new Set(
    session.readItems(APPROVED_QUESTIONS).map(({ digest }) => digest),
  );
  // The model rewords a command's description each time, and that changes nothing.
  const effects =
    tool.operations.length > 0 && tool.operations.every(({ kind }) => kind === "execute")
      ? tool.operations
      : tool.input;
  // These include the calls inside a script, which can change while the command stays the same.
  const shell = await context.builtinEngine.getShellEngine();
  const calls = await Promise.all(
    listOperations(tool, "execute").map((each) => shell.listCalls(each)),
  );
  const callTexts = calls.flat().map(({ argv, stdin, code }) => [argv, stdin, code?.text]);
  const forbiddenRules = readForbiddenRules(context.settings.paths);
  const isForbidden = ({ rule, type }: Finding & { type?: string }) =>
    isRuleForbidden(rule, forbiddenRules, type);
  const pendingQuestions: Question[] = [];
  const remaining = results.map((result) => {
    // A remembered approval is an exception for the rest of the session.
    if (!isWarningQuestion(result) || result.scan.findings.some(isForbidden)) return result;
    const { category, scan, reason, metadata } = result;
    const question = [
      category,
      scan,
      reason,
      metadata,
      tool.name,
      effects,
      callTexts,
      projectDirectory,
      facts,
    ];
    const digest = bytesToHex(sha256(utf8ToBytes(JSON.stringify(question))));
    if (approvedDigests.has(digest)) return markApproved(result);
    pendingQuestions.push({ digest });
    return result;
  });
  session.appendItems(pendingList, pendingQuestions);
  return remaining;
}

/** Marks the questions about the call of `event` as approved, if `event` shows that it ran. */
export function recordApprovals(event: ToolResultEvent, context: GuardContext): void {
  if (!hasCallRun(event)) return;
  const { session } = context;
  session.appendItems(APPROVED_QUESTIONS, session.takeItems(getPendingList(event.tool, context)));
}

/** A skill's content can change without changing its question, so the ledger decides about those. */
function isWarningQuestion(result: GuardResult): result is CheckResult {
  return result.action === "ask" && isCheckResult(result) && result.category !== "skill_ledger" &&
    result.scan.status === "complete" && getVerdict(result.scan.findings) === "warn";
}

function markApproved(check: CheckResult): CheckResult {
  const { category, source, mode, scan, suppressedFindings, subject, toolCall } = check;
  const metadata = { ...check.metadata, approved: "earlier in this session" };
  const fields = { category, source, mode, scan, suppressedFindings, subject, toolCall, metadata };
  return { ...fields, action: "none", protectAction: "none" };
}

/** Returns true if `event` shows that its call ran, so that any question about it was approved. */
export function hasCallRun({ status, delivery, exitCode }: ToolResultEvent): boolean {
  // Only an exit code, or a first delivery, tells a failed call from a refused one.
  return status === "success"
    ? delivery !== "repeat"
    : status === "error" && (delivery === "first" || exitCode !== undefined);
}

/** Returns an id that a call and its result share. The host's own call id can repeat or be absent. */
export function getCallId({ name, target = "" }: ToolCall, { ids }: GuardContext): string {
  return createNameUuid(
    [ids.agent, ids.toolCall, name, target.slice(0, MAX_TARGET_LENGTH)].join("\0"),
  );
}

function getPendingList(tool: ToolCall, context: GuardContext): SessionList<Question> {
  return { name: `asked-${getCallId(tool, context)}` };
}
