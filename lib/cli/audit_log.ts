import { AuditLogReader } from "../audit/read/reader.ts";
import type { Settings } from "../config/table.ts";
import { AUDIT_MESSAGES } from "../messages/audit.ts";
import { printError } from "../platform/stdio.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";

/** Prints to stderr the number of lines that `reader` has skipped since the last call. */
export function printDamagedLineCounts(reader: AuditLogReader, { language }: Settings): void {
  for (const [path, count] of reader.takeDamagedLineCounts()) {
    printError(AUDIT_MESSAGES[language].skippedLines(count, escapeControlCharacters(path)));
  }
}

/** Calls `read` with a reader of the audit log, and then reports the lines that it skipped. */
export async function withAuditLogReader<Result>(
  settings: Settings,
  read: (reader: AuditLogReader) => Result | Promise<Result>,
): Promise<Result> {
  const reader = new AuditLogReader(settings.paths.auditLogDirectory);
  try {
    return await read(reader);
  } finally {
    printDamagedLineCounts(reader, settings);
  }
}
