/** Once a file reaches this size, the day's records continue in the next part. */
export const MAX_FILE_BYTES = 64 * 1024 * 1024;

/** Returns the file name for the UTC date `day`. Names sort in order of creation. */
export function formatLogFileName(day: string, part: number): string {
  return `agent-sec-${day}.${String(part).padStart(3, "0")}.jsonl`;
}

/** Returns the UTC date in `name`, or undefined if it is not the name of a log file. */
export function parseLogFileDay(name: string): string | undefined {
  return /^agent-sec-(\d{4}-\d\d-\d\d)\.\d{3,}\.jsonl$/.exec(name)?.[1];
}
