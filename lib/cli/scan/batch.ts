import type { JsonObject } from "../../core/json.ts";
import { findExceededJsonLimit } from "../../hosts/json_limits.ts";
import { ignoreNotFound } from "../../platform/files.ts";
import { printError, printLine } from "../../platform/stdio.ts";
import { parseJsoncObject } from "../../text/jsonc.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import { readLines } from "./read_lines.ts";

/**
 * Prints a reply for each row of the file at `path`, or of standard input, as it arrives. An invalid
 * row gets an error reply, and makes the returned exit code 1.
 */
export async function runBatch(
  path: string | undefined,
  createReply: (text: string) => Promise<JsonObject>,
): Promise<number> {
  const input = path === undefined ? Deno.stdin : ignoreNotFound(() => Deno.openSync(path));
  if (input === undefined) {
    throw new Error(`Cannot read ${escapeControlCharacters(path!)}: there is no such file`);
  }
  let exitCode = 0;
  let lineNumber = 0;
  for (const line of readLines(input)) {
    lineNumber++;
    const row = typeof line === "string" ? parseRow(line) : { problem: line.message };
    if (row === undefined) continue;
    if ("text" in row) {
      printLine(JSON.stringify(await createReply(row.text)));
      continue;
    }
    const reason = `line ${lineNumber}: ${row.problem}`;
    printError(`agent-sec: Cannot scan ${reason}`);
    printLine(
      JSON.stringify({ ok: false, verdict: "error", status: "incomplete", reason, findings: [] }),
    );
    exitCode = 1;
  }
  return exitCode;
}

/** Returns the row in `line`, or undefined for a blank line or a comment. */
function parseRow(line: string): { text: string } | { problem: string } | undefined {
  const limitError = findExceededJsonLimit(line);
  if (limitError !== undefined) return { problem: limitError };
  let row: JsonObject | undefined;
  try {
    row = parseJsoncObject(line.trim());
  } catch {
    return { problem: "it is not one JSON object" };
  }
  if (row === undefined) return undefined;
  const text = row.text ?? Object.entries(row).find(([key]) => key.toLowerCase() === "text")?.[1];
  return typeof text === "string" ? { text } : { problem: 'it has no "text" string' };
}
