import type { Span } from "../core/scan.ts";

const LABEL = /last\supdated[*_]{0,2}[:：][*_]{0,2}[^\S\r\n]*/i;
const ISO_TIME =
  /^\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(Z| UTC| ?([+-])(\d\d):?(\d\d))?)?/;
/** A year-first date such as `2026/5/1 09:30` or `2026年5月1日`. Text after it is not matched. */
const LOCAL_DATE =
  /^\d{4}[-/.年년] ?\d\d?[-/.月월] ?\d\d?(?!\d)[日일]?(?: \d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?)?/i;
/** A value that carries no information. Any other text is the author's and is never replaced. */
const PLACEHOLDER =
  /^(?:never|none|unknown|tbd|todo|n\/a|[-—?]+|<?(?:ISO[- ]?8601|YYYY-MM-DD)>?|)(?=[)）,，;；])/i;
const MINUTE_MS = 60_000;

/** Returns the span of the `Last Updated` value, which must precede the first section of `text`. */
export function findTimestamp(text: string): Span | undefined {
  const [top] = text.split(/^##/m, 1);
  const label = LABEL.exec(top);
  if (label === null) return undefined;
  const start = label.index + label[0].length;
  const rest = top.slice(start);
  const value = ISO_TIME.exec(rest) ?? LOCAL_DATE.exec(rest) ?? PLACEHOLDER.exec(rest);
  return value === null ? undefined : { start, end: start + value[0].length };
}

export function isIsoTime(timestamp: string): boolean {
  return ISO_TIME.test(timestamp);
}

/** Formats `time` as ISO 8601 in UTC, to the second. */
export function formatTimestamp(time: Date): string {
  return `${time.toISOString().slice(0, "0000-00-00T00:00:00".length)}Z`;
}

/** Formats `time` with the separator, precision and zone of `timestamp`. No zone means local time. */
export function formatTimestampLike(timestamp: string, time: Date): string {
  const [, separator = "T", zone = "", sign, hours = 0, minutes = 0] = ISO_TIME.exec(timestamp)!;
  const offset = zone === ""
    ? -time.getTimezoneOffset()
    : (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  const digits = new Date(time.getTime() + offset * MINUTE_MS).toISOString()
    .replace("T", separator).replace("Z", "000000");
  return digits.slice(0, timestamp.length - zone.length) + zone;
}
