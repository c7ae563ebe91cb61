import type { Settings } from "../config/table.ts";
import { appendPrivateFile, ignoreNotFound } from "../platform/files.ts";
import { DAY_MS, listLogFiles } from "./log_files.ts";

/** Creates the file at `path` with `lines`, and deletes files older than the retention period. */
export function startLogFile(settings: Settings, path: string, lines: string): void {
  appendPrivateFile(path, lines);
  // With invalid settings, the retention period may be a default and not the user's value.
  if (settings.problems.length > 0) return;
  const retentionStart = Date.now() - settings.values["trail.retentionDays"] * DAY_MS;
  for (const file of listLogFiles(settings.paths.auditLogDirectory)) {
    // Another hook may be removing the same file.
    if (file.dayEnd < retentionStart) ignoreNotFound(() => Deno.removeSync(file.path));
  }
}
