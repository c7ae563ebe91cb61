import { ignoreNotFound } from "../platform/files.ts";
import { parseLogFileDay } from "./file_name.ts";

export const DAY_MS = 24 * 60 * 60 * 1000;

interface LogFile {
  name: string;
  path: string;
  /** The end of the file's UTC day, in epoch milliseconds. No record in the file is later. */
  dayEnd: number;
}

/** Returns the log files in `directory`, oldest first. */
export function listLogFiles(directory: string): LogFile[] {
  const entries = ignoreNotFound(() => [...Deno.readDirSync(directory)]) ?? [];
  return entries
    .flatMap(({ name, isFile }) => {
      const day = isFile ? parseLogFileDay(name) : undefined;
      return day ? [{ name, path: `${directory}/${name}`, dayEnd: Date.parse(day) + DAY_MS }] : [];
    })
    .sort((a, b) => a.name < b.name ? -1 : 1);
}
