import { incrementCount } from "../counts.ts";
import { listRuleIds } from "../record.ts";
import type { EventBatches } from "./query.ts";

export const COUNT_FIELDS = [
  "category",
  "event_type",
  "verdict",
  "action",
  "rule",
  "session_id",
  "run_id",
  "trace_id",
] as const;

/** Returns the number of events for each value of `field`, in order of first occurrence. */
export function countEventsBy(
  batches: EventBatches,
  field: (typeof COUNT_FIELDS)[number],
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const events of batches) {
    for (const event of events) {
      if (field !== "rule") incrementCount(counts, String(event[field]));
      else for (const rule of new Set(listRuleIds(event))) incrementCount(counts, rule);
    }
  }
  return counts;
}
