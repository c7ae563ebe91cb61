const MINUTE_LENGTH = "2000-01-01T00:00".length;

// Consecutive records mostly share their minute, and time zones differ by whole minutes.
let minute = "";
let localMinute = "";

/** Formats the ISO `timestamp` in the local time zone, as `2000-01-31 23:59:59`. */
export function formatLocalTime(timestamp: string): string {
  if (minute === "" || !timestamp.startsWith(minute)) {
    minute = timestamp.slice(0, MINUTE_LENGTH);
    const time = new Date(timestamp);
    const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
    localMinute = shifted.toISOString().slice(0, MINUTE_LENGTH).replace("T", " ");
  }
  return localMinute + timestamp.slice(MINUTE_LENGTH, MINUTE_LENGTH + 3);
}

/** Formats the ISO `timestamp` in the local time zone, as `23:59:59`. */
export function formatTimeOfDay(timestamp: string): string {
  return formatLocalTime(timestamp).split(" ")[1];
}
