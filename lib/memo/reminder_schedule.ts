import type { ReplyEvent } from "../core/event.ts";
import type { Session } from "../session/session.ts";

/** The `compactionProgress` at which the agent is reminded. */
const REMINDER_PROGRESS = 0.85;

const REMINDED_IN_CYCLE = "memo-cycle";

/** Returns true if this end of a turn is to remind the agent, which is once between compactions. */
export function claimReminder(
  session: Session,
  { compactionProgress = 0, isContinuation }: Pick<
    ReplyEvent,
    "compactionProgress" | "isContinuation"
  >,
): boolean {
  // The reminder's own round can cause a compaction and a new cycle; `isContinuation` ends that loop.
  return !isContinuation && compactionProgress >= REMINDER_PROGRESS &&
    session.claimFlag(REMINDED_IN_CYCLE);
}

export function resetReminder(session: Session): void {
  session.releaseFlag(REMINDED_IN_CYCLE);
}
