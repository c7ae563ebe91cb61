import type { EventQuery } from "../../audit/events/query.ts";
import { CATEGORIES, listRuleIds, VERDICTS } from "../../audit/record.ts";
import { ACTIONS } from "../../core/action.ts";
import { type OptionValues, UsageError } from "../framework/command.ts";
import { parseDuration, parsePastTime } from "../framework/time.ts";
import { parseChoice } from "../framework/values.ts";

const HOUR_MS = 60 * 60 * 1000;

export const FILTER_OPTIONS = {
  "event-type": defineListOption("Only these types", CATEGORIES),
  "category": defineListOption("Only these categories", CATEGORIES),
  "verdict": defineListOption("Only these verdicts", VERDICTS),
  "action": defineListOption("Only these actions taken", ACTIONS),
  "result": defineListOption("Only complete or incomplete checks", ["succeeded", "failed"]),
  "rule": {
    valueName: "RULE",
    description: "Only checks that matched RULE, such as git.force-push",
  },
  "session-id": { valueName: "ID", description: "Only this session; a unique prefix will do" },
  "run-id": { valueName: "ID", description: "Only this turn" },
  "trace-id": { valueName: "ID", description: "Only this trace" },
  "since": {
    valueName: "TIME",
    parse: parsePastTime,
    description: "From 7d ago, 2027-01-31 or 2027-01-31T09:30, local unless it has a zone",
  },
  "until": { valueName: "TIME", parse: parsePastTime, description: "Before TIME" },
  "last-hours": { valueName: "N", parse: parseHours, description: "Only the last N hours" },
} as const;

type FilterValues = OptionValues<typeof FILTER_OPTIONS>;

/** The record field that each option compares with. */
const FILTER_FIELDS = [
  ["event-type", "event_type"],
  ["category", "category"],
  ["verdict", "verdict"],
  ["action", "action"],
  ["result", "result"],
  ["session-id", "session_id"],
  ["run-id", "run_id"],
  ["trace-id", "trace_id"],
] as const;

export function buildQuery(options: FilterValues): EventQuery {
  const predicates: EventQuery["predicates"] = [];
  for (const [optionName, field] of FILTER_FIELDS) {
    const value = options[optionName];
    if (value === undefined) continue;
    const acceptedValues: (string | null)[] = typeof value === "string" ? [value.trim()] : value;
    predicates.push((event) => acceptedValues.includes(event[field]));
  }
  const rule = options.rule?.trim();
  if (rule !== undefined) predicates.push((event) => listRuleIds(event).includes(rule));
  return { ...getTimeRange(options), predicates };
}

function getTimeRange(options: FilterValues): Pick<EventQuery, "since" | "until"> {
  const { since, until, "last-hours": hours } = options;
  if (since !== undefined && until !== undefined && since > until) {
    throw new Error("--since must not be later than --until");
  }
  if (hours === undefined) return { since, until };
  if (since !== undefined || until !== undefined) {
    throw new UsageError("--last-hours cannot be used with --since or --until");
  }
  return { since: Math.max(Date.now() - hours * HOUR_MS, 0) };
}

/** Declares an option that takes a comma-separated list of `choices`. */
function defineListOption(description: string, choices: readonly string[]) {
  const parse = (text: string, optionName: string): string[] =>
    text.split(",").map((item) => parseChoice(item, optionName, choices));
  return { valueName: "LIST", description, choices, parse };
}

function parseHours(text: string, optionName: string): number {
  const duration = parseDuration(text);
  const hours = duration === undefined ? Number(text) : duration / HOUR_MS;
  if (!(hours > 0)) throw new Error(`${optionName} must be a number above 0`);
  return hours;
}
