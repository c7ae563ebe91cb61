const HOUR_MS = 60 * 60 * 1000;
const UNIT_MS = { s: 1000, m: 60_000, h: HOUR_MS, d: 24 * HOUR_MS, w: 7 * 24 * HOUR_MS };
const DATE_TIME =
  /^([1-8]\d{3}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** Returns the milliseconds of a duration such as `30m`, `12h`, `7d` or `4w`, or else undefined. */
export function parseDuration(text: string): number | undefined {
  const [, count, unit] = /^(\d{1,5}(?:\.\d+)?) ?([smhdw])$/.exec(text.trim().toLowerCase()) ?? [];
  return count ? Math.round(Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS]) : undefined;
}

/** Parses a duration before now, or a date that is local unless it has a zone, to epoch ms. */
export function parsePastTime(text: string, optionName: string): number {
  const duration = parseDuration(text);
  if (duration !== undefined) return Math.max(Date.now() - duration, 0);
  const [, day, timeOfDay = "00:00", zone = ""] = DATE_TIME.exec(text.trim().toUpperCase()) ?? [];
  const time = Date.parse(`${day}T${timeOfDay}${zone}`);
  // Date.parse turns 30 February into a day in March.
  if (Number.isNaN(time) || !new Date(day).toISOString().startsWith(day)) {
    throw new Error(`${optionName} must be a time such as 7d, 2027-01-31 or 2027-01-31T09:30:00Z`);
  }
  return time;
}
