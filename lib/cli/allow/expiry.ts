import { parseDuration } from "../framework/time.ts";

/** Parses `--expires` to an ISO time. Ambiguous forms such as 01/02/2030 are rejected. */
export function parseExpiry(argument: string): string {
  const text = argument.trim();
  const duration = parseDuration(text);
  const time = duration === undefined ? parseTime(text) : Date.now() + duration;
  if (Number.isNaN(time)) {
    throw new Error(
      "--expires must be a date such as 2030-06-30, a time with a zone, or a span such as 7d",
    );
  }
  if (time <= Date.now()) throw new Error("--expires must be in the future");
  return new Date(time).toISOString();
}

function parseTime(text: string): number {
  const [, day] = text.match(/^(\d{4}-\d\d-\d\d)(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?$/i) ?? [];
  // Date.parse turns 30 February into March.
  return day && new Date(day).toJSON()?.startsWith(day) ? Date.parse(text) : NaN;
}
