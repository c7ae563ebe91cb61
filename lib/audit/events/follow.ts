import type { AuditLogReader } from "../read/reader.ts";
import type { SecurityEvent } from "../record.ts";
import { createEventDecoder, type EventQuery, selectEvents, sliceEvents } from "./query.ts";

// Polling works on every file system, and before the log directory exists.
const POLL_INTERVAL_MS = 250;

/** Yields the last `backlogCount` events, oldest first, and then each new one. Never returns. */
export async function* followEvents(
  reader: AuditLogReader,
  query: EventQuery,
  backlogCount: number,
): AsyncGenerator<SecurityEvent[]> {
  const cursor = reader.getEndCursor();
  yield [...sliceEvents(selectEvents(reader, query, cursor), 0, backlogCount)].flat().reverse();
  const decodeLine = createEventDecoder(query);
  while (true) {
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
    yield* reader.readAfter(cursor, decodeLine);
  }
}
