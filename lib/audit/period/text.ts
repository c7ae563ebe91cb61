import type { Language } from "../../core/localized.ts";
import { PERIOD_MESSAGES } from "../../messages/period_report.ts";
import { REPORT_MESSAGES } from "../../messages/report.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import { formatTable } from "../../text/table.ts";
import { truncateText } from "../../text/truncate.ts";
import { formatLocalTime } from "../local_time.ts";
import type { PeriodReport } from "./report.ts";
import { buildTables, formatPeriodHeadline, type Table } from "./tables.ts";

const MAX_ROWS = 20;
const MAX_LAST_CELL_LENGTH = 60;

/** Formats `report` for a terminal. */
export function formatPeriodText(report: PeriodReport, language: Language): string {
  const messages = PERIOD_MESSAGES[language];
  const { days, rules, projects, hosts, sessions } = buildTables(report, messages);
  const noisyLines = report.noisiest_rules.flatMap(({ rule, count, exception }) => [
    `  ${rule}: ${
      exception ? messages.covers(exception.finding_count, count) : messages.noException
    }`,
    ...exception ? [`    ${exception.command}`] : [],
  ]).map(escapeControlCharacters);
  return [
    `${formatLocalTime(report.since)} – ${formatLocalTime(report.until)}`,
    "",
    formatPeriodHeadline(report, messages),
    ...formatSection(days, Infinity, language),
    ...formatSection(rules, MAX_ROWS, language),
    ...noisyLines.length > 0 ? ["", messages.sections.noisyRules, ...noisyLines] : [],
    ...[projects, hosts, sessions].flatMap((table) => formatSection(table, MAX_ROWS, language)),
  ].join("\n");
}

function formatSection(
  { title, headings, rows }: Table,
  maxRows: number,
  language: Language,
): string[] {
  if (rows.length === 0) return [];
  const alignments = rows[0].map((cell) => typeof cell === "number" ? "right" : "left");
  const cells = rows.slice(0, maxRows).map((row) =>
    row.map((cell, index) =>
      escapeControlCharacters(
        index === row.length - 1 ? truncateText(String(cell), MAX_LAST_CELL_LENGTH) : String(cell),
      )
    )
  );
  const lines = formatTable([headings, ...cells], alignments);
  if (rows.length > maxRows) lines.push(REPORT_MESSAGES[language].moreItems(rows.length - maxRows));
  return ["", title, ...lines.map((line) => `  ${line}`)];
}
