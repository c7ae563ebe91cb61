import type { Session, SessionList } from "./session.ts";

/** The period in which a tool call ran, in milliseconds since the epoch. */
export interface CallInterval {
  start: number;
  end: number;
}

type CallBoundary = "start" | "end";

const CALL_TIMES: SessionList<{ id: string; boundary: CallBoundary; time: number }> = {
  name: "call-times",
};

/** Records that the tool call `id`, which can create files, starts or ends now. */
export function recordCallBoundary(session: Session, id: string, boundary: CallBoundary): void {
  session.appendItems(CALL_TIMES, [{ id, boundary, time: Date.now() }]);
}

/** Returns the periods of the finished calls. A call that was refused has no end. */
export function listCallIntervals(session: Session): CallInterval[] {
  const startTimes = new Map<string, number>();
  const intervals: CallInterval[] = [];
  for (const { id, boundary, time } of session.readItems(CALL_TIMES)) {
    const start = startTimes.get(id);
    if (boundary === "start") startTimes.set(id, time);
    else if (start !== undefined) {
      intervals.push({ start, end: time });
      startTimes.delete(id);
    }
  }
  return intervals;
}
