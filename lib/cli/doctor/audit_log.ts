import { dirname } from "pathe";
import { countIncompleteChecks } from "../../audit/events/query.ts";
import { DAY_MS, listLogFiles } from "../../audit/log_files.ts";
import type { Settings } from "../../config/table.ts";
import {
  createFailure,
  createNote,
  createSuccess,
  type Diagnostic,
} from "../../core/diagnostic.ts";
import { getErrorMessage } from "../../core/errors.ts";
import { DOCTOR_MESSAGES } from "../../messages/doctor.ts";
import { getCliCommand } from "../../platform/executables.ts";
import { pathExists } from "../../platform/files.ts";

const RECENT_DAY_COUNT = 7;
/** Larger than a file system's inline data, so that the write needs free blocks. */
const PROBE_BYTES = 64 * 1024;

/** Counts the recent events that were not fully checked. */
export function diagnoseUncheckedEvents({ paths, language }: Settings): Diagnostic[] {
  const messages = DOCTOR_MESSAGES[language];
  const since = new Date(Date.now() - RECENT_DAY_COUNT * DAY_MS);
  const count = countIncompleteChecks(paths.auditLogDirectory, since);
  const text = messages.uncheckedEvents(count, RECENT_DAY_COUNT);
  const fix = messages.runCommand(`${getCliCommand()} events --result failed`);
  return [count === 0 ? createSuccess("unchecked", text) : createNote("unchecked", text, fix)];
}

/** Checks that hooks can write the audit log and the session state. */
export function diagnoseStorage({ paths, language }: Settings): Diagnostic[] {
  const { notWritable, notWritableFix, writable } = DOCTOR_MESSAGES[language];
  const failures: Diagnostic[] = [];
  for (const directory of [paths.auditLogDirectory, `${paths.stateDirectory}/sessions`]) {
    try {
      writeProbeFile(directory);
      openCurrentLogFile(directory);
    } catch (error) {
      const text = notWritable(directory, getErrorMessage(error));
      failures.push(createFailure("storage", text, notWritableFix));
    }
  }
  if (failures.length > 0) return failures;
  return [createSuccess("storage", writable(paths.auditLogDirectory))];
}

/** Writes and removes a file in `directory`, or in its nearest existing ancestor. */
function writeProbeFile(directory: string): void {
  if (!pathExists(directory)) return writeProbeFile(dirname(directory));
  const path = Deno.makeTempFileSync({ dir: directory });
  try {
    // A full disk still has room for an empty file, and for data that compresses well.
    Deno.writeFileSync(path, crypto.getRandomValues(new Uint8Array(PROBE_BYTES)));
  } finally {
    Deno.removeSync(path);
  }
}

/** Throws if `directory` has a log file for today that cannot be opened for appending. */
function openCurrentLogFile(directory: string): void {
  const newestFile = listLogFiles(directory).at(-1);
  if (newestFile && newestFile.dayEnd > Date.now()) {
    Deno.openSync(newestFile.path, { read: true, append: true }).close();
  }
}
