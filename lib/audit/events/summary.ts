import { incrementCount, sortCountsDescending } from "../counts.ts";
import { listRuleIds } from "../record.ts";
import { countVerdict, type VerdictCounts } from "../verdict_counts.ts";
import type { EventBatches } from "./query.ts";

/** The JSON output of `events --summary`. */
export interface EventSummary {
  total: number;
  first_seen: string | null;
  last_seen: string | null;
  incomplete: number;
  verdicts: VerdictCounts;
  /** Omits the action `none`, as does `protect_actions`. */
  actions: Record<string, number>;
  protect_actions: Record<string, number>;
  rules: Record<string, number>;
}

export function summarizeEvents(batches: EventBatches): EventSummary {
  const verdicts: VerdictCounts = {};
  const actions = new Map<string, number>();
  const protectActions = new Map<string, number>();
  const rules = new Map<string, number>();
  let totalCount = 0;
  let incompleteCount = 0;
  let firstSeen: string | null = null;
  let lastSeen: string | null = null;
  for (const events of batches) {
    totalCount += events.length;
    for (const event of events) {
      if (firstSeen === null || event.timestamp < firstSeen) firstSeen = event.timestamp;
      if (lastSeen === null || event.timestamp > lastSeen) lastSeen = event.timestamp;
      if (event.result === "failed") incompleteCount++;
      countVerdict(verdicts, event);
      if (event.action !== "none") incrementCount(actions, event.action);
      if (event.protect_action !== "none") incrementCount(protectActions, event.protect_action);
      for (const rule of listRuleIds(event)) incrementCount(rules, rule);
    }
  }
  return {
    total: totalCount,
    first_seen: firstSeen,
    last_seen: lastSeen,
    incomplete: incompleteCount,
    verdicts,
    actions: sortCountsDescending(actions),
    protect_actions: sortCountsDescending(protectActions),
    rules: sortCountsDescending(rules),
  };
}
