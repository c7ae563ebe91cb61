import { renderPeriodPage } from "../audit/period/page.ts";
import { buildPeriodReport } from "../audit/period/report.ts";
import { formatPeriodText } from "../audit/period/text.ts";
import type { AuditLogReader } from "../audit/read/reader.ts";
import { resolveSessionId } from "../audit/read/session_id.ts";
import { renderReportPage } from "../audit/report/page/page.ts";
import { buildReport } from "../audit/report/report.ts";
import { findLastSessionId, readSession } from "../audit/report/session.ts";
import { formatTextReport } from "../audit/report/text.ts";
import { resolveUserPath } from "../config/paths.ts";
import { getErrorMessage } from "../core/errors.ts";
import type { Language } from "../core/localized.ts";
import { REPORT_MESSAGES } from "../messages/report.ts";
import { getCliCommand } from "../platform/executables.ts";
import { printLine } from "../platform/stdio.ts";
import { formatScopedAllowCommand } from "../policy/allow_command.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { withAuditLogReader } from "./audit_log.ts";
import { defineCommand, UsageError } from "./framework/command.ts";
import { FORMAT_OPTION } from "./framework/format.ts";
import { parsePastTime } from "./framework/time.ts";

/** A report with its renderers. */
interface RenderableReport {
  data: object;
  formatText(language: Language): string;
  renderPage(language: Language): Promise<string>;
}

export const reportCommand = defineCommand({
  summary: "Summarize one agent session, or all of a period",
  description: "For one session: its turns, tool calls and findings, what was blocked or masked, " +
    "what the protect profile would have stopped, and what went unchecked.\n\n" +
    "With --since: the trend by day, rules, projects, hosts and sessions, and the exceptions " +
    "that would quiet the noisiest rules.",
  options: {
    "last": { description: "The session with the newest record (default)" },
    "session-id": { valueName: "ID", description: "Another session, by its id or a prefix of it" },
    "since": {
      valueName: "TIME",
      parse: parsePastTime,
      description: "All sessions since 7d, 12h or 2027-01-31",
    },
    "until": {
      valueName: "TIME",
      parse: parsePastTime,
      description: "With --since: only before TIME",
    },
    "format": FORMAT_OPTION,
    "html": { valueName: "FILE", description: "Also write the report as one offline page" },
  },

  async run({ options, settings }) {
    const { last, "session-id": sessionId, since, until = Date.now() + 1 } = options;
    if ([last, sessionId !== undefined, since !== undefined].filter(Boolean).length > 1) {
      throw new UsageError("use only one of --last, --session-id and --since");
    }
    if (since === undefined && options.until !== undefined) {
      throw new UsageError("--until needs --since");
    }
    if (since !== undefined && since > until) {
      throw new Error("--since must not be later than --until, or now");
    }
    const { language, paths } = settings;
    const report = await withAuditLogReader(
      settings,
      (reader) =>
        since === undefined
          ? loadSessionReport(reader, sessionId)
          : loadPeriodReport(reader, since, until),
    );

    const pagePath = options.html === undefined ? undefined : resolveUserPath(options.html, paths);
    if (pagePath !== undefined) await writePage(pagePath, await report.renderPage(language));
    if (options.format === "json") {
      printLine(JSON.stringify(report.data, null, 2).replace(/[^\n]+/g, escapeControlCharacters));
      return 0;
    }
    printLine(report.formatText(language));
    if (pagePath !== undefined) {
      printLine(`\n${escapeControlCharacters(REPORT_MESSAGES[language].wroteFile(pagePath))}`);
    }
    return 0;
  },
});

function loadSessionReport(reader: AuditLogReader, idPrefix: string | undefined): RenderableReport {
  const { directory } = reader;
  const id = idPrefix === undefined
    ? findLastSessionId(directory)
    : resolveSessionId(directory, idPrefix.trim());
  const session = id === undefined ? undefined : readSession(reader, id);
  if (session === undefined) {
    const cause = idPrefix === undefined
      ? `the audit log has no session yet; ${getCliCommand()} doctor says whether the hooks run`
      : `the audit log has no such session; ${getCliCommand()} report --since 30d lists them`;
    throw new Error(`Cannot report: ${cause}`);
  }
  const data = buildReport(session);
  return {
    data,
    formatText: (language) => formatTextReport(data, language),
    renderPage: (language) => renderReportPage(data, session.turns, language),
  };
}

function loadPeriodReport(reader: AuditLogReader, since: number, until: number): RenderableReport {
  const data = buildPeriodReport(reader, {
    since,
    until,
    formatAllowCommand: formatScopedAllowCommand,
  });
  return {
    data,
    formatText: (language) => formatPeriodText(data, language),
    renderPage: (language) => renderPeriodPage(data, language),
  };
}

/** A new file is owner-only. An existing one keeps its mode, and may be a device or a pipe. */
async function writePage(path: string, html: string): Promise<void> {
  try {
    const file = await Deno.open(path, { write: true, create: true, truncate: true, mode: 0o600 });
    await new Blob([html]).stream().pipeTo(file.writable);
  } catch (error) {
    throw new Error(`Cannot write the report: ${getErrorMessage(error)}`);
  }
}
