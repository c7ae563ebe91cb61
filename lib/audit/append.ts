import type { Settings } from "../config/table.ts";
import { ignoreNotFound } from "../platform/files.ts";
import { appendLines } from "./append_lines.ts";
import { formatLogFileName, MAX_FILE_BYTES } from "./file_name.ts";
import type { AuditRecord } from "./record.ts";

/**
 * Appends the `records` of one event to the audit log, or throws. A file is never renamed
 * and each event is one append-mode write, so concurrent hooks need no lock.
 */
export async function appendAuditRecords(
  settings: Settings,
  records: AuditRecord[],
): Promise<void> {
  if (records.length === 0) return;
  const lines = records.map((record) => `${JSON.stringify(record)}\n`).join("");
  const today = new Date().toISOString().slice(0, 10);
  for (let part = 0;; part++) {
    const path = `${settings.paths.auditLogDirectory}/${formatLogFileName(today, part)}`;
    const info = ignoreNotFound(() => Deno.lstatSync(path));
    if (info === undefined) {
      const { startLogFile } = await import("./rotate.ts");
      return startLogFile(settings, path, lines);
    }
    // The directory is configurable, and a link in it could point to any file of the user's.
    if (!info.isFile) throw new Error(`${path} is not a regular file`);
    if (info.size >= MAX_FILE_BYTES) continue;
    const file = Deno.openSync(path, { read: true, append: true });
    try {
      return appendLines(file, info.size, lines);
    } finally {
      file.close();
    }
  }
}
