import type { Language } from "../../../core/localized.ts";
import { REPORT_MESSAGES, type ReportMessages } from "../../../messages/report.ts";
import { CATEGORIES, SCANNERS, type SecurityEvent, VERDICTS } from "../../record.ts";
import { formatDuration, formatHeadline } from "../format.ts";
import type { Report } from "../report.ts";
import type { Turn } from "../turns.ts";
import {
  renderBar,
  renderCard,
  renderDocument,
  renderLegendKey,
  renderTotals,
} from "./document.ts";
import { html, type Markup } from "./html.ts";
import { renderOverview } from "./overview.ts";
import { SCRIPT } from "./script.ts";
import { buildTimeline, renderStepList } from "./timeline.ts";

/** Renders the report of one session as an offline page. */
export function renderReportPage(
  report: Report,
  turns: Turn[],
  language: Language,
): Promise<string> {
  const messages = REPORT_MESSAGES[language];
  const timeline = buildTimeline(turns);
  const totals = renderTotals([
    [messages.toolCalls, report.tool_call_count],
    [messages.findings, report.finding_count, "noted"],
    ...(["blocked", "masked", "would_stop", "unchecked"] as const).map((outcome) =>
      [messages.outcomes[outcome], report[outcome].length, outcome] as [string, number, string]
    ),
  ]);
  const charts = [renderRuleChart(report, messages), renderScannerTable(report, messages)];
  const duration = formatDuration(report.duration_seconds, messages);
  return renderDocument({
    title: messages.title,
    startTime: report.first_seen,
    subtitle:
      html`· ${duration} · ${messages.turns}: ${report.turn_count} · <code>${report.session_id}</code>`,
    headline: formatHeadline(report, messages),
    main: html`
      ${totals} ${renderOverview(timeline, messages)}
      <div class="pair">${charts}</div>
      ${renderStepList(timeline, report.findings, messages)}
    `,
    script: SCRIPT,
  }, language);
}

function renderRuleChart({ findings }: Report, messages: ReportMessages): Markup {
  if (findings.length === 0) {
    return renderCard(messages.findingsByRule, html`<p class="muted">${messages.noFindings}</p>`);
  }
  const maxCount = Math.max(...findings.map(({ count }) => count));
  const bars = findings.map(({ rule, severity, summary, count }) =>
    html`
      <button type="button" class="bar ${severity}" value="${rule}" title="${summary}">
        <code>${rule}</code> ${renderBar(count, maxCount)} <b>${count}</b>
      </button>
    `
  );
  const legend = ["deny", "warn"].map((severity) => renderLegendKey(severity, severity));
  return renderCard(messages.findingsByRule, html`<div class="chart">${bars}</div>`, legend);
}

function renderScannerTable(
  { security_verdicts: verdicts, modes }: Report,
  messages: ReportMessages,
): Markup {
  const renderCell = (verdict: string, count: number) =>
    html`<td class="count ${count === 0 ? "zero" : verdict}">${count}</td>`;
  const renderRow = (category: SecurityEvent["category"]) => {
    const counts = verdicts[category];
    const cells = counts === undefined
      ? html`<td colspan="${VERDICTS.length + 1}" class="muted">${messages.noChecks}</td>`
      : [
        html`<td>${modes[category]?.join(", ")}</td>`,
        VERDICTS.map((verdict) => renderCell(verdict, counts[verdict])),
      ];
    return html`<tr><th scope="row">${messages.categories[category]}</th>${cells}</tr>`;
  };
  // A scanner without checks is listed too, to show that it never ran.
  const categories = [...new Set([...SCANNERS, ...CATEGORIES.filter((name) => verdicts[name])])];
  const table = html`
    <table>
      <thead>
        <tr>
          <th>${messages.scanner}</th><th>${messages.mode}</th>
          ${VERDICTS.map((verdict) => html`<th class="count">${verdict}</th>`)}
        </tr>
      </thead>
      <tbody>${categories.map(renderRow)}</tbody>
    </table>
  `;
  return renderCard(messages.checks, table);
}
