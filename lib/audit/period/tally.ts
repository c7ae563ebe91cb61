import type { SecurityEvent } from "../record.ts";

/** The counts of a group of checks. The field names are part of the JSON report. */
export interface CheckCounts {
  checks: number;
  /** One for each rule that matched in a check, without those that an exception suppressed. */
  findings: number;
  blocked: number;
  masked: number;
  asked: number;
  /** Checks that took no stopping action where the `protect` profile would have. */
  would_stop: number;
  unchecked: number;
}

export const COUNT_NAMES = [
  "checks",
  "findings",
  "blocked",
  "masked",
  "asked",
  "would_stop",
  "unchecked",
] as const;

export function createCheckCounts(): CheckCounts {
  return { checks: 0, findings: 0, blocked: 0, masked: 0, asked: 0, would_stop: 0, unchecked: 0 };
}

/** Adds `check`, which has `findingCount` unsuppressed findings, to `counts`. */
export function countCheck(counts: CheckCounts, check: SecurityEvent, findingCount: number): void {
  const { action, protect_action: protectAction } = check;
  counts.checks++;
  counts.findings += findingCount;
  if (check.result === "failed") counts.unchecked++;
  if (action === "block") counts.blocked++;
  else if (action === "redact") counts.masked++;
  else if (action === "ask") counts.asked++;
  else if (protectAction !== "none" && protectAction !== "warn") counts.would_stop++;
}

/** Returns the value of `key` in `map`, and first adds the result of `create` if there is none. */
export function getOrCreate<Key, Value>(
  map: Map<Key, Value>,
  key: Key,
  create: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, value = create());
  return value;
}
