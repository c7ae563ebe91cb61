import type { Settings } from "../config/table.ts";
import { EXCEPTION_MESSAGES } from "../messages/exceptions.ts";
import { POLICY_MESSAGES } from "../messages/policy.ts";
import { printError } from "../platform/stdio.ts";
import { isRuleForbidden, readForbiddenRules } from "../policy/forbidden_exceptions.ts";
import { readProjectGrants } from "../policy/project_grants.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { getKeyPath } from "../policy/exception_key.ts";
import {
  type Exception,
  isExpired,
  readExceptions,
  SCOPES,
  updateExceptions,
} from "../policy/exception_store.ts";
import { getKeyStatus } from "../policy/exceptions.ts";
import { addException } from "./allow/add.ts";
import { parseExpiry } from "./allow/expiry.ts";
import { formatException, reportChange, reportKeyProblem, toJsonRow } from "./allow/output.ts";
import { FORMAT_OR_OUTPUT_OPTION, type OutputFormat, printResult } from "./framework/format.ts";
import { defineCommand, UsageError } from "./framework/command.ts";

const FORMAT_OPTIONS = { format: FORMAT_OR_OUTPUT_OPTION } as const;

export const allowCommand = defineCommand({
  summary: "Add, list or remove exceptions",
  description:
    "An exception suppresses RULE for one command, value, path, project or skill, and needs " +
    "a --reason. A suppressed finding is still recorded. Without RULE, the exceptions are listed.",
  operands: ["[RULE]"],
  options: {
    command: { valueName: "COMMAND", description: "Exactly this shell command" },
    value: {
      valueName: "VALUE",
      description:
        'Exactly this value; "-" reads standard input, which keeps it out of your history',
    },
    path: { valueName: "GLOB", description: "This file, this directory, or the files that match" },
    project: { valueName: "DIR", description: "Every session in this directory or below" },
    skill: { valueName: "DIR", description: "This skill" },
    reason: { valueName: "TEXT", description: "Why the finding is acceptable" },
    expires: {
      valueName: "WHEN",
      parse: parseExpiry,
      description: "A date (2030-06-30, from 00:00 UTC), a time with a zone, or 12h, 7d, 4w",
    },
    force: { description: "Add a command or value even if it is not expected to match" },
    ...FORMAT_OPTIONS,
  },
  subcommands: {
    list: defineCommand({
      summary: "List the exceptions",
      options: FORMAT_OPTIONS,
      run: ({ options, settings }) => printExceptions(settings, options.format),
    }),
    remove: defineCommand({
      summary: "Remove one exception",
      operands: ["ID"],
      options: FORMAT_OPTIONS,
      run: ({ operands: [id], options, settings }) => removeException(settings, id, options.format),
    }),
    prune: defineCommand({
      summary: "Remove the exceptions that have expired or whose key is lost",
      options: FORMAT_OPTIONS,
      run: ({ options, settings }) => pruneExceptions(settings, options.format),
    }),
  },

  async run({ operands: [rule], options, settings }) {
    const { reason, expires, force } = options;
    const scopes = SCOPES.filter((scope) => options[scope] !== undefined);
    if (rule === undefined && scopes.length === 0) return printExceptions(settings, options.format);
    if (rule === undefined || scopes.length !== 1 || !reason?.trim()) {
      throw new UsageError(
        "expected a rule, one of --command, --value, --path, --project or --skill, and --reason",
      );
    }
    const [scope] = scopes;
    await addException(settings, {
      rule,
      scope,
      argument: options[scope]!,
      reason,
      expires,
      force,
      format: options.format,
    });
    return 0;
  },
});

function printExceptions(settings: Settings, format: OutputFormat): number {
  const { paths, language } = settings;
  const { forbidden, grants } = POLICY_MESSAGES[language];
  const forbiddenRules = readForbiddenRules(paths);
  const rows = readExceptions(paths).map((exception) => ({
    ...toJsonRow(exception),
    forbidden: isRuleForbidden(exception.rule, forbiddenRules) || undefined,
  }));
  const lines = rows.map((row) =>
    formatException(row, settings) + (row.forbidden ? `  [${forbidden}]` : "")
  );
  printResult(format, rows, lines.length > 0 ? lines : [EXCEPTION_MESSAGES[language].noExceptions]);
  const { status } = readProjectGrants(paths);
  if (status !== "none") {
    printError(`agent-sec: ${escapeControlCharacters(grants[status](paths.projectConfig))}`);
  }
  return reportKeyProblem(settings) ? 1 : 0;
}

async function removeException(
  settings: Settings,
  id: string,
  format: OutputFormat,
): Promise<number> {
  let removed: Exception | undefined;
  await updateExceptions(settings.paths, (exceptions) => {
    removed = exceptions.find((exception) => exception.id === id);
    return exceptions.filter((exception) => exception !== removed);
  });
  if (removed === undefined) {
    throw new Error("Cannot remove the exception: none has that id; see agent-sec allow list");
  }
  await reportChange(settings, "removed", [removed], format);
  reportKeyProblem(settings);
  return 0;
}

async function pruneExceptions(settings: Settings, format: OutputFormat): Promise<number> {
  let removed = new Set<Exception>();
  await updateExceptions(settings.paths, (exceptions) => {
    const { orphans, readError } = getKeyStatus(settings.paths, exceptions);
    // An unreadable key may be intact, so its exceptions are kept.
    if (readError) throw new Error(`Cannot read ${getKeyPath(settings.paths)}: ${readError}`);
    removed = new Set([...exceptions.filter(isExpired), ...orphans]);
    return exceptions.filter((exception) => !removed.has(exception));
  });
  await reportChange(settings, "removed", [...removed], format);
  return 0;
}
