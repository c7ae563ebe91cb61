import {
  decodeMemoBytes,
  encodeMemoText,
  listSlots,
  readFileStart,
  statMemoEntry,
  withMemoFile,
} from "./files.ts";
import { getSlotPath, HEADER_FILE } from "./layout.ts";
import { findTimestamp, formatTimestamp, formatTimestampLike, isIsoTime } from "./timestamp.ts";

/** Writing the timestamp sets the header's mtime slightly later than the time written. */
const WRITE_TOLERANCE_MS = 2000;

/**
 * Sets the header's `Last Updated` to `now` if a Memo file is newer than it. Only the timestamp's
 * bytes are overwritten, so a concurrent write by an agent is not lost.
 */
export function updateHeaderTimestamp(memoDirectory: string, now: Date): void {
  withMemoFile(memoDirectory, HEADER_FILE, { write: true }, (handle, { size }) => {
    const changed = new Date(getLastModifiedTime(memoDirectory) - WRITE_TOLERANCE_MS);
    const bytes = readFileStart(handle, size);
    const text = decodeMemoBytes(HEADER_FILE, bytes);
    const span = findTimestamp(text);
    if (span === undefined) return;
    const encode = (value: string) => encodeMemoText(value, bytes);
    const timestamp = text.slice(span.start, span.end);
    const offset = bytes.length - encode(text.slice(span.start)).length;
    if (isIsoTime(timestamp)) {
      const currentTimestamp = formatTimestampLike(timestamp, now);
      const isCurrent = formatTimestampLike(timestamp, changed) <= timestamp &&
        timestamp <= currentTimestamp;
      if (!isCurrent) writeAt(handle, offset, encode(currentTimestamp));
      return;
    }
    const length = encode(timestamp).length;
    const replacement = encode(formatTimestamp(now).padEnd(length / encode(" ").length));
    if (replacement.length === length) return writeAt(handle, offset, replacement);
    // Extend the file by appending, so that an agent's own append lands before or after the padding.
    const padding = encode("\n".repeat((replacement.length - length) / encode("\n").length));
    const end = withMemoFile(memoDirectory, HEADER_FILE, { append: true }, (appender) => {
      appender.writeSync(padding);
      return appender.seekSync(0, Deno.SeekMode.Current);
    });
    const content = readFileStart(handle, end);
    content.copyWithin(offset + replacement.length, offset + length).set(replacement, offset);
    writeAt(handle, offset, content.subarray(offset));
  });
}

function getLastModifiedTime(memoDirectory: string): number {
  return [HEADER_FILE, ...listSlots(memoDirectory).map(getSlotPath)]
    .reduce(
      (latest, file) => Math.max(latest, statMemoEntry(memoDirectory, file).mtime?.getTime() ?? 0),
      0,
    );
}

function writeAt(handle: Deno.FsFile, offset: number, bytes: Uint8Array): void {
  handle.seekSync(offset, Deno.SeekMode.Start);
  handle.writeSync(bytes);
}
