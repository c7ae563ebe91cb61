import type { Language } from "../../core/localized.ts";
import { PERIOD_MESSAGES, type PeriodMessages } from "../../messages/period_report.ts";
import { REPORT_MESSAGES } from "../../messages/report.ts";
import { formatLocalTime } from "../local_time.ts";
import { renderBar, renderCard, renderDocument, renderTotals } from "../report/page/document.ts";
import { html, type Markup } from "../report/page/html.ts";
import type { PeriodReport } from "./report.ts";
import { buildTables, formatPeriodHeadline, type Table } from "./tables.ts";

const MAX_ROWS = 1000;
/** A longer cell may wrap. */
const MAX_UNWRAPPED_LENGTH = 24;

/** Renders the report of a period as an offline page without a script. */
export function renderPeriodPage(report: PeriodReport, language: Language): Promise<string> {
  const messages = PERIOD_MESSAGES[language];
  const { totals } = report;
  const { counts } = messages;
  const { days, rules, projects, hosts, sessions } = buildTables(report, messages);
  const cards = renderTotals([
    [counts.sessions, totals.sessions],
    [counts.findings, totals.findings, "noted"],
    [counts.blocked, totals.blocked, "blocked"],
    [counts.masked, totals.masked, "masked"],
    [counts.would_stop, totals.would_stop, "would_stop"],
    [counts.unchecked, totals.unchecked, "unchecked"],
  ]);
  return renderDocument({
    title: messages.title,
    startTime: report.since,
    subtitle: html`– ${formatLocalTime(report.until)}`,
    headline: formatPeriodHeadline(report, messages),
    main: html`
      ${cards}
      ${renderTable(days, language, report.days.map(({ findings }) => findings))}
      ${renderTable(rules, language, report.rules.map(({ count }) => count))}
      ${renderNoisyRules(report, messages)}
      ${[projects, hosts, sessions].map((table) => renderTable(table, language))}
    `,
  }, language);
}

/** Renders `table`, with a bar for each of `findingCounts` after its first column. */
function renderTable(
  { title, headings, rows }: Table,
  language: Language,
  findingCounts?: number[],
): Markup | false {
  if (rows.length === 0) return false;
  const maxCount = Math.max(...findingCounts ?? []);
  const getClassName = (cell: string | number) =>
    typeof cell === "number"
      ? `count ${cell === 0 ? "zero" : ""}`
      : cell.length > MAX_UNWRAPPED_LENGTH
      ? "text"
      : "short";
  const headingCells = headings.map((heading, index) =>
    html`<th class="${typeof rows[0][index] === "number" && "count"}">${heading}</th>`
  );
  if (findingCounts) headingCells.splice(1, 0, html`<th></th>`);
  const bodyRows = rows.slice(0, MAX_ROWS).map((row, rowIndex) => {
    const cells = row.map((cell) => html`<td class="${getClassName(cell)}">${cell}</td>`);
    if (findingCounts) {
      cells.splice(
        1,
        0,
        html`<td class="trend warn">${renderBar(findingCounts[rowIndex], maxCount)}</td>`,
      );
    }
    return html`<tr>${cells}</tr>`;
  });
  const omittedCount = rows.length - MAX_ROWS;
  return renderCard(title, [
    html`
      <div class="scroll">
        <table>
          <thead>
            <tr>${headingCells}</tr>
          </thead>
          <tbody>${bodyRows}</tbody>
        </table>
      </div>
    `,
    ...omittedCount > 0
      ? [html`<p class="muted">${REPORT_MESSAGES[language].moreItems(omittedCount)}</p>`]
      : [],
  ]);
}

function renderNoisyRules(
  { noisiest_rules: rules }: PeriodReport,
  messages: PeriodMessages,
): Markup | false {
  const items = rules.map(({ rule, severity, count, exception }) =>
    html`
      <li>
        <code class="rule ${severity}">${rule}</code>
        ${exception ? messages.covers(exception.finding_count, count) : messages.noException}
        ${exception !== null && html`<pre>${exception.command}</pre>`}
      </li>
    `
  );
  return items.length > 0 &&
    renderCard(messages.sections.noisyRules, html`<ul class="noisy">${items}</ul>`);
}
