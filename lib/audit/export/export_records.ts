import { withLock } from "../../platform/files.ts";
import { parseRecord } from "../read/parse_record.ts";
import type { AuditLogReader, Cursor } from "../read/reader.ts";
import { encodeLogRecord, encodeLogsData } from "./otlp.ts";
import { OutputFile } from "./output_file.ts";
import { loadProgress, saveProgress } from "./progress.ts";

/** At three bytes a character, a line is still under the Collector's limit of 1 MiB. */
const BATCH_LENGTH = 256 * 1024;

interface ExportRequest {
  /** Each name has a separate export position. */
  cursorName: string;
  /** The absolute path of a file to append to, or a function that writes one line. */
  output: string | ((line: string) => void);
  hostName?: string;
  securityOnly: boolean;
}

/** Exports the records after the cursor `request.cursorName`, one batch a line. Returns their count. */
export function exportRecords(reader: AuditLogReader, request: ExportRequest): Promise<number> {
  const path = `${reader.directory}/export-${request.cursorName}.json`;
  return withLock(`${path}.lock`, () => {
    let { instanceId, cursor } = loadProgress(path);
    const saveCursor = () => saveProgress(path, { instanceId, cursor });
    // If the cursor cannot be saved, fail before sending records that would be sent again.
    saveCursor();
    const output = typeof request.output === "string"
      ? new OutputFile(request.output)
      : request.output;
    const readCursor = { ...cursor };
    let recordCount = 0;
    try {
      for (const logRecords of generateBatches(reader, readCursor, request.securityOnly)) {
        const line = encodeLogsData({ instanceId, hostName: request.hostName }, logRecords);
        if (typeof output === "function") output(line);
        else {
          output.append(line, (size) => {
            const pending = { cursor: readCursor, file: output.path, size };
            saveProgress(path, { instanceId, cursor, pending });
          });
        }
        cursor = { ...readCursor };
        recordCount += logRecords.length;
        if (typeof output === "function") saveCursor();
      }
      cursor = readCursor;
      return recordCount;
    } finally {
      if (output instanceof OutputFile) output.close();
      saveCursor();
    }
  });
}

function* generateBatches(
  reader: AuditLogReader,
  cursor: Cursor,
  securityOnly: boolean,
): Generator<string[]> {
  let batch: string[] = [];
  let length = 0;
  for (const records of reader.readAfter(cursor, parseRecord)) {
    for (const record of records) {
      if (securityOnly && record.kind !== "security") continue;
      const encoded = encodeLogRecord(record);
      batch.push(encoded);
      length += encoded.length;
    }
    if (length < BATCH_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
