import { exportRecords } from "../audit/export/export_records.ts";
import { resolveUserPath } from "../config/paths.ts";
import { getErrorMessage } from "../core/errors.ts";
import { AUDIT_MESSAGES } from "../messages/audit.ts";
import { printError, printLine } from "../platform/stdio.ts";
import { withAuditLogReader } from "./audit_log.ts";
import { defineCommand } from "./framework/command.ts";

export const exportCommand = defineCommand({
  summary: "Export new audit records to OpenTelemetry",
  description:
    "Writes the records that no earlier export has, as OTLP/JSON logs, one batch a line.",
  options: {
    "format": { choices: ["otlp", "json"], default: "otlp", description: "Both write OTLP/JSON" },
    "output": { valueName: "FILE", description: "Append to FILE instead of printing" },
    "host": { valueName: "NAME", description: "The host.name of this machine" },
    "security-only": { description: "Omit the redacted prompts, tool calls and replies" },
    "cursor": {
      valueName: "NAME",
      default: "default",
      parse: parseCursorName,
      description: "Keep a separate position under NAME; a new name starts from the beginning",
    },
  },

  async run({ options, settings }) {
    const messages = AUDIT_MESSAGES[settings.language];
    const request = {
      cursorName: options.cursor,
      output: options.output === undefined
        ? printLine
        : resolveUserPath(options.output, settings.paths),
      hostName: options.host,
      securityOnly: options["security-only"],
    };
    await withAuditLogReader(settings, async (reader) => {
      // A closed pipe is a failure too, because the records were not delivered.
      const recordCount = await exportRecords(reader, request).catch((error) => {
        throw new Error(`Cannot export the audit log: ${getErrorMessage(error)}`);
      });
      if (reader.hasUnterminatedLine) printError(messages.unterminatedLine);
      // A successful run from cron prints nothing.
      if (Deno.stderr.isTerminal()) printError(messages.exported(recordCount));
    });
    return 0;
  },
});

function parseCursorName(text: string, optionName: string): string {
  if (/^[\w-]{1,64}$/.test(text)) return text;
  throw new Error(`${optionName} must be a name of letters, digits, - and _`);
}
