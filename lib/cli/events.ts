import { COUNT_FIELDS, countEventsBy } from "../audit/events/count_by.ts";
import { followEvents } from "../audit/events/follow.ts";
import { countEvents, type EventQuery, selectEvents, sliceEvents } from "../audit/events/query.ts";
import { summarizeEvents } from "../audit/events/summary.ts";
import type { AuditLogReader } from "../audit/read/reader.ts";
import { resolveSessionId } from "../audit/read/session_id.ts";
import type { Settings } from "../config/table.ts";
import { printLine } from "../platform/stdio.ts";
import { printDamagedLineCounts, withAuditLogReader } from "./audit_log.ts";
import { buildQuery, FILTER_OPTIONS } from "./events/filters.ts";
import {
  OUTPUT_FORMATS,
  type OutputFormat,
  printCounts,
  printEventLines,
  printEvents,
  printSummary,
  printTableHeader,
} from "./events/output.ts";
import { defineCommand, UsageError } from "./framework/command.ts";
import { parseChoice, parseNonNegativeInteger } from "./framework/values.ts";

const DEFAULT_LIMIT = 100;
const DEFAULT_BACKLOG = 10;
/** The backlog is held in memory to be reversed. */
const MAX_BACKLOG = 1000;

export const eventsCommand = defineCommand({
  summary: "List the recorded checks, newest first",
  description: "A LIST is one or more values, separated by commas.",
  options: {
    ...FILTER_OPTIONS,
    "format": {
      choices: OUTPUT_FORMATS,
      default: "table",
      aliases: ["output"],
      parse: (text: string, optionName: string) =>
        parseChoice(text.replace(/^\s*text\s*$/i, "table"), optionName, OUTPUT_FORMATS),
      description: "Output format",
    },
    "limit": {
      valueName: "N|all",
      parse: parseLimit,
      description: `At most N events (default: ${DEFAULT_LIMIT})`,
    },
    "offset": { valueName: "N", parse: parseNonNegativeInteger, description: "Skip the newest N" },
    "count": { description: "Print the number of matching events" },
    "count-by": {
      valueName: "FIELD",
      choices: COUNT_FIELDS,
      description: "Count for each value of",
    },
    "summary": { description: "Print totals by verdict, action and rule" },
    "follow": {
      description: `Print the last ${DEFAULT_BACKLOG} events (or --limit), then each new one`,
    },
  },

  async run({ options, settings }) {
    const { count, "count-by": countField, summary, follow, limit, offset, format } = options;
    if ([count, countField, summary, follow].filter(Boolean).length > 1) {
      throw new UsageError("use only one of --count, --count-by, --summary and --follow");
    }
    if (follow && offset !== undefined) {
      throw new UsageError("--follow cannot be used with --offset");
    }
    const prefix = options["session-id"]?.trim();
    const sessionId = prefix && resolveSessionId(settings.paths.auditLogDirectory, prefix);
    const query = buildQuery({ ...options, "session-id": sessionId });
    const { language } = settings;

    await withAuditLogReader(settings, (reader) => {
      if (follow) return printLiveEvents(reader, query, limit ?? DEFAULT_BACKLOG, format, settings);
      const batches = selectEvents(reader, query);
      if (count) printLine(String(countEvents(batches)));
      else if (countField) printCounts(countEventsBy(batches, countField));
      else if (summary) printSummary(summarizeEvents(batches), format, language);
      else printEvents(sliceEvents(batches, offset ?? 0, limit ?? DEFAULT_LIMIT), format, language);
    });
    return 0;
  },
});

async function printLiveEvents(
  reader: AuditLogReader,
  query: EventQuery,
  backlogCount: number,
  format: OutputFormat,
  settings: Settings,
): Promise<void> {
  if (format === "json") throw new UsageError("--follow never ends a JSON array: use jsonl");
  if (backlogCount > MAX_BACKLOG) {
    throw new Error(`--limit must be at most ${MAX_BACKLOG} with --follow`);
  }
  if (format === "table") printTableHeader();
  for await (const events of followEvents(reader, query, backlogCount)) {
    printEventLines(events, format);
    printDamagedLineCounts(reader, settings);
  }
}

function parseLimit(text: string, optionName: string): number {
  return text.trim().toLowerCase() === "all" ? Infinity : parseNonNegativeInteger(text, optionName);
}
