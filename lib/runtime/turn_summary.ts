import type { GuardResult } from "../core/check.ts";
import { getErrorMessage } from "../core/errors.ts";
import { listSettingsProblems } from "./settings_problems.ts";
import type { GuardContext } from "../guards/guard.ts";
import { GUARD_MESSAGES } from "../messages/guards.ts";
import { getCliCommand } from "../platform/executables.ts";
import { getValueDirectory, removeExpiredValueFiles } from "../redaction/value_files.ts";
import type { Paths } from "../config/table.ts";
import { NOTICES } from "../session/lists.ts";
import { Session } from "../session/session.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { describeDeletions, pruneExpiredCheckpoints } from "./checkpoint_summary.ts";
import { listNotices } from "./notices.ts";

const MAX_LISTED_TEXTS = 3;

/** Returns one line on the turn's warnings, unchecked events and broken settings, if it has any. */
export async function buildTurnSummary(
  context: GuardContext,
  results: readonly GuardResult[],
  auditLogFailure: string | undefined,
): Promise<string | undefined> {
  const { session, settings, host, requiredHostVersion } = context;
  const { language } = settings;
  await pruneExpiredCheckpoints(context);
  const deletions = await describeDeletions(context);
  const messages = GUARD_MESSAGES[language].summary;
  const writeFailure = auditLogFailure ?? maintainSessionState(session, settings.paths);
  // An event that could not be decoded may not have named its session.
  const notices = [session, new Session(settings.paths, undefined)]
    .flatMap((each) => each.takeItems(NOTICES))
    .concat(listNotices(results, writeFailure, language));
  const sections = (["warning", "unchecked", "unrecorded"] as const).flatMap((kind) => {
    const texts = notices.filter((notice) => notice.kind === kind).map(({ text }) => text);
    return texts.length === 0 ? [] : `${messages[kind](texts.length)}: ${formatTexts(texts)}`;
  });
  const problems = (await listSettingsProblems(settings)).map((problem) => problem[language]);
  if (requiredHostVersion !== undefined) {
    problems.unshift(messages.outdatedHost(host.displayName, requiredHostVersion));
  }
  if (problems.length > 0) sections.push(formatTexts(problems));
  if (sections.length === 0) return deletions && `agent-sec: ${deletions}`;
  if (deletions !== undefined) sections.unshift(deletions);
  const command = problems.length > 0 || writeFailure ? "doctor" : "report --last";
  return `agent-sec: ${sections.join(". ")}. ${messages.more}: ${getCliCommand()} ${command}`;
}

/** Removes expired state. Returns the cause if the state directory is not writable. */
function maintainSessionState(session: Session, paths: Paths): string | undefined {
  try {
    session.assertWritable();
    session.removeExpiredState();
    removeExpiredValueFiles(getValueDirectory(paths));
    return undefined;
  } catch (error) {
    return getErrorMessage(error);
  }
}

function formatTexts(texts: string[]): string {
  const distinct = [...new Set(texts)];
  return distinct.slice(0, MAX_LISTED_TEXTS).map(escapeControlCharacters).join(" | ") +
    (distinct.length > MAX_LISTED_TEXTS ? " | …" : "");
}
