import type { PeriodMessages } from "../../messages/period_report.ts";
import { formatLocalTime } from "../local_time.ts";
import type { PeriodReport } from "./report.ts";
import { type CheckCounts, COUNT_NAMES } from "./tally.ts";

/** A section of the report, for both the terminal and the page. */
export interface Table {
  title: string;
  headings: string[];
  rows: (string | number)[][];
}

/** Enough of a session id for `report --session-id`, which takes a prefix. */
const SHORT_ID_LENGTH = 13;

export function buildTables(
  report: PeriodReport,
  messages: PeriodMessages,
): Record<"days" | "rules" | "projects" | "hosts" | "sessions", Table> {
  const { columns, counts, sections } = messages;
  const countHeadings = COUNT_NAMES.map((name) => counts[name]);
  const listCounts = (group: CheckCounts) => COUNT_NAMES.map((name) => group[name]);
  const shortIds = report.sessions.map(({ session_id }) => session_id.slice(0, SHORT_ID_LENGTH));
  const areShortIdsUnique = new Set(shortIds).size === shortIds.length;
  return {
    days: {
      title: sections.days,
      headings: [columns.date, ...countHeadings],
      rows: report.days.map((day) => [day.date, ...listCounts(day)]),
    },
    rules: {
      title: sections.rules,
      headings: [columns.rule, counts.findings, columns.severity, columns.summary],
      rows: report.rules.map((
        { rule, count, severity, summary },
      ) => [rule, count, severity, summary]),
    },
    projects: {
      title: sections.projects,
      headings: [columns.project, counts.sessions, ...countHeadings],
      rows: report.projects.map((
        group,
      ) => [group.project ?? messages.unknown, group.sessions, ...listCounts(group)]),
    },
    hosts: {
      title: sections.hosts,
      headings: [columns.host, counts.sessions, ...countHeadings],
      rows: report.hosts.map((group) => [group.host, group.sessions, ...listCounts(group)]),
    },
    sessions: {
      title: sections.sessions,
      headings: [
        columns.date,
        columns.session,
        columns.host,
        columns.project,
        counts.findings,
        columns.firstPrompt,
      ],
      rows: report.sessions.map((session, index) => [
        formatLocalTime(session.first_seen).slice(0, -3),
        areShortIdsUnique ? shortIds[index] : session.session_id,
        session.host,
        session.project ?? messages.unknown,
        session.findings,
        session.first_prompt ?? "",
      ]),
    },
  };
}

export function formatPeriodHeadline(
  { totals, damaged_lines }: PeriodReport,
  messages: PeriodMessages,
): string {
  if (totals.sessions === 0 && damaged_lines === 0) return messages.noSessions;
  return [
    messages.headline(totals.findings, totals.sessions),
    totals.would_stop > 0 && messages.wouldStop(totals.would_stop),
    totals.unchecked > 0 && messages.unchecked(totals.unchecked),
    damaged_lines > 0 && messages.damagedLines(damaged_lines),
  ].filter(Boolean).join(messages.separator);
}
