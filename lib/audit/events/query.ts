import { type LineDecoder, parseSecurityEvent } from "../read/parse_record.ts";
import { AuditLogReader, type Cursor } from "../read/reader.ts";
import type { SecurityEvent } from "../record.ts";

export interface EventQuery {
  /** Epoch milliseconds, inclusive. */
  since?: number;
  /** Epoch milliseconds, exclusive. */
  until?: number;
  /** An event must satisfy all of them. */
  predicates: ((event: SecurityEvent) => boolean)[];
}

export type EventBatches = Iterable<SecurityEvent[]>;

/** Returns a decoder that yields only the events that match `query`. */
export function createEventDecoder(query: EventQuery): LineDecoder<SecurityEvent> {
  // ISO timestamps sort as strings, so none has to be parsed.
  const [since, until] = [query.since, query.until].map((time) =>
    time === undefined ? undefined : new Date(time).toISOString()
  );
  return (line, onDamage) => {
    const event = parseSecurityEvent(line, onDamage);
    if (event === undefined) return undefined;
    if ((since && event.timestamp < since) || (until && event.timestamp >= until)) return undefined;
    return query.predicates.every((predicate) => predicate(event)) ? event : undefined;
  };
}

/** Returns the events that match `query` and precede `endCursor`, newest first. */
export function selectEvents(
  reader: AuditLogReader,
  query: EventQuery,
  endCursor?: Cursor,
): EventBatches {
  return reader.readNewestFirst(createEventDecoder(query), query.since, endCursor);
}

export function countEvents(batches: EventBatches): number {
  let count = 0;
  for (const events of batches) count += events.length;
  return count;
}

/** Skips `offset` events, yields at most `limit`, and then stops reading. Yields no empty batch. */
export function* sliceEvents(batches: EventBatches, offset: number, limit: number): EventBatches {
  let readCount = 0;
  for (const events of batches) {
    const slice = events.slice(Math.max(offset - readCount, 0), offset + limit - readCount);
    if (slice.length > 0) yield slice;
    readCount += events.length;
    if (readCount >= offset + limit) return;
  }
}

export function countIncompleteChecks(directory: string, since: Date): number {
  return countEvents(selectEvents(new AuditLogReader(directory), {
    since: since.getTime(),
    predicates: [(event) => event.result === "failed"],
  }));
}
