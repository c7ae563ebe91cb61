import type { EventBatches } from "../../audit/events/query.ts";
import type { EventSummary } from "../../audit/events/summary.ts";
import { formatLocalTime } from "../../audit/local_time.ts";
import { listRuleIds, type SecurityEvent } from "../../audit/record.ts";
import { formatVerdictTable } from "../../audit/verdict_counts.ts";
import type { Language } from "../../core/localized.ts";
import { AUDIT_MESSAGES } from "../../messages/audit.ts";
import { printLine } from "../../platform/stdio.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import { truncateText } from "../../text/truncate.ts";

export const OUTPUT_FORMATS = ["table", "json", "jsonl"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

const MAX_SUBJECT_LENGTH = 100;
const MAX_SUMMARY_RULES = 10;
const JSON_ITEMS_PER_WRITE = 256;
/** Fixed, because rows are printed before the widest is known. Only the last column is free text. */
const COLUMN_WIDTHS = [21, 14, 11, 8, 9, 0];

export function printTableHeader(): void {
  printLine(formatColumns(["TIMESTAMP", "EVENT_TYPE", "VERDICT", "ACTION", "PROTECT", "DETAIL"]));
}

/** Prints one line for each of `events`, without a header or a total. */
export function printEventLines(events: SecurityEvent[], format: "table" | "jsonl"): void {
  if (events.length === 0) return;
  printLine(events.map(format === "table" ? formatTableRow : formatJsonLine).join("\n"));
}

export function printEvents(batches: EventBatches, format: OutputFormat, language: Language): void {
  if (format === "json") return printJsonContainer("[", generateJsonLines(batches), "]");
  let eventCount = 0;
  for (const events of batches) {
    if (format === "table" && eventCount === 0) printTableHeader();
    printEventLines(events, format);
    eventCount += events.length;
  }
  if (format !== "table") return;
  printLine(`${eventCount > 0 ? "\n" : ""}${AUDIT_MESSAGES[language].eventCount(eventCount)}`);
}

/** Prints `counts` as a JSON object. */
export function printCounts(counts: Map<string, number>): void {
  function* generateMembers(): Generator<string> {
    for (const [key, count] of counts) yield `${formatJsonLine(key)}: ${count}`;
  }
  printJsonContainer("{", generateMembers(), "}");
}

export function printSummary(
  summary: EventSummary,
  format: OutputFormat,
  language: Language,
): void {
  if (format !== "table") return printLine(formatJsonLine(summary));
  const messages = AUDIT_MESSAGES[language];
  const total = messages.eventCount(summary.total);
  if (summary.first_seen === null || summary.last_seen === null) return printLine(total);
  const formatSection = (title: string, lines: string[]) =>
    lines.length === 0 ? [] : ["", title, ...lines];
  const formatCounts = (counts: Record<string, number>) =>
    Object.entries(counts)
      .map(([name, count]) => `${String(count).padStart(9)}  ${escapeControlCharacters(name)}`);
  printLine([
    `${total}, ${formatLocalTime(summary.first_seen)} – ${formatLocalTime(summary.last_seen)}`,
    `${messages.incompleteChecks}: ${summary.incomplete}`,
    ...formatSection(messages.verdicts, formatVerdictTable(summary.verdicts)),
    ...formatSection(messages.actionsTaken, formatCounts(summary.actions)),
    ...formatSection(messages.protectActions, formatCounts(summary.protect_actions)),
    ...formatSection(
      messages.frequentRules,
      formatCounts(summary.rules).slice(0, MAX_SUMMARY_RULES),
    ),
  ].join("\n"));
}

function formatColumns(cells: string[]): string {
  return cells.map((cell, index) => cell.padEnd(COLUMN_WIDTHS[index])).join("");
}

function formatTableRow(event: SecurityEvent): string {
  const { request, result } = event.details;
  let detail = truncateText(
    request.subject ?? request.tool_name ?? request.source,
    MAX_SUBJECT_LENGTH,
  );
  if (result.findings.length > 0) detail = `[${listRuleIds(event).join(", ")}] ${detail}`;
  if (result.incomplete !== undefined) detail += ` (incomplete: ${result.incomplete})`;
  return formatColumns([
    formatLocalTime(event.timestamp),
    event.event_type,
    event.verdict,
    event.action,
    event.protect_action,
    escapeControlCharacters(detail),
  ]);
}

/** Control characters become JSON escapes, so the parsed value is unchanged. */
function formatJsonLine(value: unknown): string {
  return escapeControlCharacters(JSON.stringify(value));
}

function* generateJsonLines(batches: EventBatches): Generator<string> {
  for (const events of batches) yield* events.map(formatJsonLine);
}

/** Streams a JSON array or object with one of `items` on each line. */
function printJsonContainer(opening: string, items: Iterable<string>, closing: string): void {
  let pendingText = opening;
  let itemCount = 0;
  for (const item of items) {
    if (itemCount > 0) pendingText += ",";
    if (++itemCount % JSON_ITEMS_PER_WRITE === 0) {
      printLine(pendingText);
      pendingText = `  ${item}`;
    } else pendingText += `\n  ${item}`;
  }
  printLine(`${pendingText}${itemCount > 0 ? "\n" : ""}${closing}`);
}
