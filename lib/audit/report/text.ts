import type { Language } from "../../core/localized.ts";
import { REPORT_MESSAGES, type ReportMessages } from "../../messages/report.ts";
import { getCliCommand } from "../../platform/executables.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import { truncateText } from "../../text/truncate.ts";
import { formatLocalTime, formatTimeOfDay } from "../local_time.ts";
import { SCANNERS } from "../record.ts";
import { formatVerdictTable } from "../verdict_counts.ts";
import {
  formatDuration,
  formatHeadline,
  formatRunStatus,
  listNewExcerpts,
  OUTCOME_ORDER,
} from "./format.ts";
import type { Outcome } from "./outcome.ts";
import type { FlaggedStep, Report } from "./report.ts";

const MAX_LIST_ITEMS = 20;
const MAX_SUBJECT_LENGTH = 80;
/** These sections are printed even when empty, because a count of zero is informative. */
const REQUIRED_SECTIONS: Outcome[] = ["blocked", "masked", "would_stop", "unchecked"];

/** Formats `report` for a terminal. */
export function formatTextReport(report: Report, language: Language): string {
  const messages = REPORT_MESSAGES[language];
  const checkCount = Object.values(report.security_verdicts).flatMap(Object.values<number>)
    .reduce((sum, count) => sum + count, 0);
  const findingLines = formatList(report.findings, messages, (finding) => [
    `${
      String(finding.count).padStart(5)
    }  ${finding.severity}  ${finding.rule}: ${finding.summary}`,
  ]);

  function formatOutcome(outcome: Outcome): string[] {
    const steps = report[outcome];
    if (steps.length === 0 && !REQUIRED_SECTIONS.includes(outcome)) return [];
    const lines = formatList(
      steps,
      messages,
      (step) => formatStep(step, outcome, messages),
    );
    return formatSection(messages.outcomes[outcome], steps.length, lines);
  }

  return [
    ...formatHeader(report, messages),
    ...formatSection(messages.checks, checkCount, formatVerdictTable(report.security_verdicts)),
    ...formatSection(messages.findings, report.finding_count, findingLines),
    ...report.excused_count > 0 ? formatSection(messages.suppressed, report.excused_count, []) : [],
    ...OUTCOME_ORDER.flatMap(formatOutcome),
    ...report.would_stop.length > 0
      ? ["", messages.enableProtect(`${getCliCommand()} config set profile protect`)]
      : [],
  ].map(escapeControlCharacters).join("\n");
}

function formatHeader(report: Report, messages: ReportMessages): string[] {
  const duration = formatDuration(report.duration_seconds, messages);
  const tools = Object.entries(report.tool_breakdown).map(([name, count]) => `${name} ${count}`);
  const toolList = tools.length > 0 ? ` (${tools.join(", ")})` : "";
  const modes = SCANNERS.map((name) =>
    report.security_verdicts[name]
      ? `${name} ${report.modes[name]?.join("/") ?? "-"}`
      : `${name} (${messages.noChecks})`
  );
  return [
    `${messages.session} ${report.session_id}`,
    `${formatLocalTime(report.first_seen)} – ${formatLocalTime(report.last_seen)} (${duration})`,
    "",
    formatHeadline(report, messages),
    "",
    `${messages.turns}: ${report.turn_count}`,
    `${messages.toolCalls}: ${report.tool_call_count}${toolList}`,
    `${messages.mode}: ${modes.join(", ")}`,
  ];
}

function formatSection(title: string, count: number, lines: string[]): string[] {
  return ["", `${title}: ${count}`, ...lines];
}

function formatList<Item>(
  items: Item[],
  messages: ReportMessages,
  formatItem: (item: Item) => string[],
): string[] {
  const omittedCount = items.length - MAX_LIST_ITEMS;
  return [
    ...items.slice(0, MAX_LIST_ITEMS).flatMap(formatItem),
    ...omittedCount > 0 ? [`  ${messages.moreItems(omittedCount)}`] : [],
  ];
}

function formatStep(step: FlaggedStep, outcome: Outcome, messages: ReportMessages): string[] {
  const name = step.tool_name ?? messages.stepKinds[step.step];
  const subject = truncateText(
    step.path ?? step.subject ?? "",
    step.path?.length ?? MAX_SUBJECT_LENGTH,
  );
  const time = formatTimeOfDay(step.timestamp);
  const status = step.ran === undefined ? "" : ` (${formatRunStatus(step.ran, messages)})`;
  const details = [
    [describeOutcome(step, outcome, messages), step.rules.join(", ")].filter(Boolean).join(": ") +
    status,
    ...listNewExcerpts(step.excerpts, subject).map((excerpt) => `> ${excerpt}`),
  ];
  return [
    `  ${time}  ${name}  ${subject}`.trimEnd(),
    ...details.map((line) => " ".repeat(time.length + 4) + line),
  ];
}

function describeOutcome(step: FlaggedStep, outcome: Outcome, messages: ReportMessages): string {
  if (outcome === "unchecked") return step.incomplete.join("; ") || messages.stepWithoutChecks;
  if (outcome === "would_stop") return messages.protectActions[step.protect_action];
  return outcome === "noted" ? messages.actionsTaken[step.action] : messages.outcomes[outcome];
}
