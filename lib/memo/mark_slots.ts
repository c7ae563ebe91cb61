import { extractAgentNames } from "./active_agents.ts";
import {
  decodeMemoBytes,
  encodeMemoText,
  listSlots,
  readFileStart,
  readMemoFile,
  withMemoFile,
} from "./files.ts";
import { getSlotPath, HEADER_FILE } from "./layout.ts";
import { getSection, HEADER_SECTIONS, parseSections } from "./sections.ts";
import { formatTimestamp } from "./timestamp.ts";

/** Appends a compaction marker to each active slot. Returns the errors of the failed writes. */
export function markActiveSlots(memoDirectory: string, now: Date): unknown[] {
  const lines = parseSections(readMemoFile(memoDirectory, HEADER_FILE), HEADER_SECTIONS);
  const active = new Set(getSection(lines, "Active Agents").entries.flatMap(extractAgentNames));
  return listSlots(memoDirectory).filter((slot) => active.has(slot.toLowerCase())).flatMap(
    (slot) => {
      try {
        appendLine(
          memoDirectory,
          getSlotPath(slot),
          `- ${formatTimestamp(now)} pre-compact triggered`,
        );
        return [];
      } catch (error) {
        return [error];
      }
    },
  );
}

/** Uses a single append, which is safe against a concurrent write by the slot's owner. */
function appendLine(memoDirectory: string, file: string, line: string): void {
  withMemoFile(memoDirectory, file, { append: true }, (handle, { size }) => {
    const bytes = readFileStart(handle, size);
    const text = decodeMemoBytes(file, bytes);
    const lineEnding = /\r?\n/.exec(text)?.[0] ?? "\n";
    const separator = text === "" || text.endsWith("\n") ? "" : lineEnding;
    handle.writeSync(encodeMemoText(separator + line + lineEnding, bytes));
  });
}
