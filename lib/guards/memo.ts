import { relative } from "pathe";
import { type CheckResult, createCheckResult, type GuardResult } from "../core/check.ts";
import { getErrorMessage } from "../core/errors.ts";
import type { ReplyEvent, SessionStartEvent } from "../core/event.ts";
import { MemoFileError } from "../memo/files.ts";
import { MARK_SLOTS_FLAG, NO_STAMP_FLAG } from "../memo/hook_flags.ts";
import { findMemoDirectory, HEADER_FILE, MEMO_DIRECTORY } from "../memo/layout.ts";
import { markActiveSlots } from "../memo/mark_slots.ts";
import { claimReminder, resetReminder } from "../memo/reminder_schedule.ts";
import { getPreCompactionReminder, getSummaryInstruction } from "../memo/reminders.ts";
import { buildResumeContext } from "../memo/resume.ts";
import type { MemoScanResult } from "../memo/scan.ts";
import { buildSessionContext } from "../memo/session_context.ts";
import { updateHeaderTimestamp } from "../memo/update_timestamp.ts";
import { MEMO_MESSAGES } from "../messages/memo.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import type { GuardContext } from "./guard.ts";

interface MemoContext extends GuardContext {
  memoDirectory: string;
  /** `memoDirectory` relative to the project, as the agent would type it. */
  displayDirectory: string;
  flags: readonly string[];
  /** Collects the failures that must not cost the agent its response. */
  diagnostics: string[];
}

/** Adds the Memo to the context at the start of a session, and reminds the agent to update it. */
export async function runMemo(
  context: GuardContext,
  flags: readonly string[],
): Promise<GuardResult[]> {
  const { event, projectDirectory, launchDirectory } = context;
  if (event.kind === "unreadable") {
    return [{ action: "none", diagnostics: [`Cannot run the Memo hook: ${event.problem}`] }];
  }
  if (flags.some((flag) => flag !== NO_STAMP_FLAG && flag !== MARK_SLOTS_FLAG)) {
    throw new Error(
      `Cannot run the Memo hook: its only flags are ${NO_STAMP_FLAG} and ${MARK_SLOTS_FLAG}`,
    );
  }
  const memoDirectory = findMemoDirectory(projectDirectory, launchDirectory);
  if (memoDirectory === undefined) return [];

  const displayDirectory = relative(projectDirectory, memoDirectory);
  const memo: MemoContext = { ...context, memoDirectory, displayDirectory, flags, diagnostics: [] };
  const results = event.kind === "session-start"
    ? await handleSessionStart(event, memo)
    : event.kind === "compaction"
    ? await handleCompaction(memo)
    : event.kind === "stop"
    ? await handleStop(event, memo)
    : [];
  return [...results, {
    action: "none",
    diagnostics: memo.diagnostics.map(escapeControlCharacters),
  }];
}

async function handleSessionStart(
  event: SessionStartEvent,
  memo: MemoContext,
): Promise<GuardResult[]> {
  const { memoDirectory, displayDirectory: directory, settings, session } = memo;
  const { language } = settings;
  if (event.isAfterCompaction) resetReminder(session);
  try {
    const options = { directory, afterCompaction: event.isAfterCompaction };
    const { text, redaction } = await buildSessionContext(memoDirectory, options, settings);
    const result: GuardResult = {
      action: "none",
      modelMessage: await omitKnownContext(text, event, memo),
    };
    if (redaction === undefined) return [result];
    return [
      result,
      createWarning(redaction.notice[language]),
      ...listChecks(redaction.scanResults),
    ];
  } catch (error) {
    if (!(error instanceof MemoFileError)) throw error;
    const { headerNotLoaded } = MEMO_MESSAGES[language];
    return [createWarning(headerNotLoaded(`${directory}/${HEADER_FILE}`, error.reason[language]))];
  }
}

async function omitKnownContext(
  text: string,
  { readPreviousContexts }: SessionStartEvent,
  { displayDirectory, settings }: MemoContext,
): Promise<string | undefined> {
  if (readPreviousContexts === undefined) return text;
  return buildResumeContext(
    text,
    await readPreviousContexts(),
    displayDirectory,
    settings.language,
  );
}

function createWarning(notice: string): GuardResult {
  return { action: "warn", userMessage: `agent-sec: ${notice}`, notice };
}

/** Returns a check for each scan of the Memo that made us redact part of it. */
function listChecks(scanResults: MemoScanResult[]): CheckResult[] {
  return scanResults
    .flatMap(({ sensitive, injection }) => [
      createCheckResult("pii_scan", "attached_file", sensitive),
      createCheckResult("prompt_scan", "attached_file", injection),
    ])
    .filter(({ scan }) => scan.findings.length > 0 || scan.status === "incomplete")
    .map((check) => ({
      ...check,
      subject: MEMO_DIRECTORY,
      action: "redact",
      protectAction: "redact",
    }));
}

async function handleCompaction(memo: MemoContext): Promise<GuardResult[]> {
  const { memoDirectory, displayDirectory, flags, settings, diagnostics } = memo;
  if (flags.includes(MARK_SLOTS_FLAG)) {
    const errors = await tryReporting(memo, () => markActiveSlots(memoDirectory, new Date()));
    diagnostics.push(...(errors ?? []).map(getErrorMessage));
  }
  return [{
    action: "none",
    modelMessage: getSummaryInstruction(displayDirectory)[settings.language],
  }];
}

async function handleStop(event: ReplyEvent, memo: MemoContext): Promise<GuardResult[]> {
  const { memoDirectory, displayDirectory, flags, session, settings } = memo;
  if (!flags.includes(NO_STAMP_FLAG)) {
    await tryReporting(memo, () => updateHeaderTimestamp(memoDirectory, new Date()));
  }
  if (!await tryReporting(memo, () => claimReminder(session, event))) return [];
  // A block at the end of a turn makes the agent continue with the message.
  const modelMessage = getPreCompactionReminder(displayDirectory)[settings.language];
  return [{ action: "block", modelMessage }];
}

/** Returns the result of `action`. If it throws, adds a diagnostic and returns undefined. */
async function tryReporting<T>(
  memo: MemoContext,
  action: () => T | Promise<T>,
): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    memo.diagnostics.push(getErrorMessage(error));
  }
}
