import { formatLocalTime } from "../audit/local_time.ts";
import type { Settings } from "../config/table.ts";
import { getErrorMessage } from "../core/errors.ts";
import { createBuiltinEngine } from "../engines/builtin.ts";
import { CHECKPOINT_MESSAGES } from "../messages/checkpoints.ts";
import { formatProjectPath } from "../messages/workspace.ts";
import { getCliCommand } from "../platform/executables.ts";
import { printError, printLine } from "../platform/stdio.ts";
import { Redactor } from "../redaction/redactor.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { formatTable } from "../text/table.ts";
import { truncateText } from "../text/truncate.ts";
import { formatPathList } from "../workspace/checkpoints/format.ts";
import { type Checkpoint, listFilePaths } from "../workspace/checkpoints/manifest.ts";
import { filterByProject } from "../workspace/checkpoints/project.ts";
import { listCheckpoints } from "../workspace/checkpoints/read.ts";
import { restoreCheckpoint } from "../workspace/checkpoints/restore.ts";
import { openCheckpointStore } from "../workspace/checkpoints/store.ts";
import { defineCommand, UsageError } from "./framework/command.ts";
import { recordCommand } from "./record.ts";

const MAX_COMMAND_LENGTH = 60;
const MAX_PRINTED_PATHS = 20;

export const undoCommand = defineCommand({
  summary: "Restore files that the agent deleted or overwrote",
  description:
    "Restores the checkpoint ID, or else this project's newest one. What that replaces " +
    "is saved in a new checkpoint first. Checkpoints are made while codeScanner.mode is ask or block.",
  operands: ["[ID]"],
  options: {
    list: { description: "List this project's checkpoints, newest first" },
    all: { description: "With --list: those of every project" },
    format: { choices: ["text", "json"], default: "text", description: "Output format" },
  },

  async run({ operands: [id], options, settings }) {
    if (options.list && id !== undefined) throw new UsageError("use either ID or --list");
    if (options.all && !options.list) throw new UsageError("--all needs --list");
    const { checkpoints, unreadableIds } = listCheckpoints(openCheckpointStore(settings));
    for (const unreadableId of unreadableIds) {
      printError(`agent-sec: ${CHECKPOINT_MESSAGES[settings.language].unreadable(unreadableId)}`);
    }
    const candidates = options.all || id !== undefined
      ? checkpoints
      : filterByProject(checkpoints, settings.paths.project);
    if (options.list) await printCheckpoints(candidates, options.format, settings);
    else await runUndo(selectCheckpoint(candidates, id), options.format, settings);
    return 0;
  },
});

/** Returns the checkpoint whose id starts with `idPrefix`, or the first one if it is undefined. */
function selectCheckpoint(checkpoints: Checkpoint[], idPrefix: string | undefined): Checkpoint {
  const prefix = idPrefix?.trim().toLowerCase();
  const matches = prefix === undefined
    ? checkpoints.slice(0, 1)
    : checkpoints.filter(({ id }) => prefix !== "" && id.startsWith(prefix));
  if (matches.length === 1) return matches[0];
  const cause = prefix === undefined
    ? "this project has no checkpoint"
    : `${matches.length === 0 ? "no" : "more than one"} checkpoint has that id`;
  throw new Error(`Cannot undo: ${cause}; see ${getCliCommand()} undo --list --all`);
}

/** A manifest needs the exact file names, but this command's output can reach the model. */
async function redactPaths(paths: string[], redactor: Redactor): Promise<string[]> {
  return await redactor.redactValue(paths) as string[] | undefined ?? paths.map(() => "[REDACTED]");
}

async function printCheckpoints(
  checkpoints: Checkpoint[],
  format: "text" | "json",
  settings: Settings,
) {
  const messages = CHECKPOINT_MESSAGES[settings.language];
  const redactor = new Redactor(createBuiltinEngine(settings));
  const rows = await Promise.all(
    checkpoints.map(async ({ id, created, project, command, entries }) => (
      { id, created, project, command, files: await redactPaths(listFilePaths(entries), redactor) }
    )),
  );
  if (format === "json") return printLine(escapeControlCharacters(JSON.stringify(rows)));
  if (rows.length === 0) return printLine(messages.noCheckpoints);
  const cells = rows.map(({ id, created, command, files }) =>
    [
      id,
      formatLocalTime(created),
      truncateText(command, MAX_COMMAND_LENGTH),
      messages.fileList(files.length, formatPathList(files, settings.paths.project)),
    ].map(escapeControlCharacters)
  );
  printLine(formatTable([messages.headings, ...cells]).join("\n"));
}

async function runUndo(checkpoint: Checkpoint, format: "text" | "json", settings: Settings) {
  const { id, command, project } = checkpoint;
  const { restoredEntries, backup } = await restoreCheckpoint(
    openCheckpointStore(settings),
    checkpoint,
  )
    .catch((error) => {
      throw new Error(`Cannot restore checkpoint ${id}: ${getErrorMessage(error)}`);
    });
  const redactor = new Redactor(createBuiltinEngine(settings));
  const paths = await redactPaths(listFilePaths(restoredEntries), redactor);
  await recordCommand(settings, {
    category: "checkpoint",
    subject: await redactor.redactStoredLabel(
      await redactor.formatLabel(formatPathList(paths, project)),
    ),
    metadata: { change: "restored", id, file_count: String(paths.length) },
  });
  if (format === "json") {
    const result = { id, restored: paths, backup_id: backup?.id ?? null };
    return printLine(escapeControlCharacters(JSON.stringify(result)));
  }
  const messages = CHECKPOINT_MESSAGES[settings.language];
  const omittedCount = paths.length - MAX_PRINTED_PATHS;
  const lines = restoredEntries.length === 0
    ? [messages.unchanged(id, `${getCliCommand()} undo --list`)]
    : [
      messages.restored(paths.length, id, command),
      ...paths.slice(0, MAX_PRINTED_PATHS).map((path) => `  ${formatProjectPath(path, project)}`),
      ...omittedCount > 0 ? [`  ${messages.moreFiles(omittedCount)}`] : [],
      ...backup ? [messages.backupSaved(`${getCliCommand()} undo ${backup.id}`)] : [],
    ];
  printLine(lines.map(escapeControlCharacters).join("\n"));
}
