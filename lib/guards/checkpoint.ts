import { SETTINGS } from "../config/table.ts";
import type { CheckResult } from "../core/check.ts";
import { getErrorMessage } from "../core/errors.ts";
import { localize } from "../core/localized.ts";
import {
  listOperations,
  type Operation,
  type OperationOf,
  type ToolCall,
} from "../core/operation.ts";
import { createScan, type Finding } from "../core/scan.ts";
import { type LostFile, mergeLosses } from "../core/workspace.ts";
import { findPlaceholders } from "../text/placeholders.ts";
import { CHECKPOINT_MESSAGES } from "../messages/checkpoints.ts";
import { tryOrUndefined } from "../platform/files.ts";
import { DELETION_CHECKPOINTS } from "../session/lists.ts";
import { CheckpointTooLargeError, createCheckpoint } from "../workspace/checkpoints/create.ts";
import type { Checkpoint } from "../workspace/checkpoints/manifest.ts";
import { findProjectRoot } from "../workspace/checkpoints/project.ts";
import { openCheckpointStore } from "../workspace/checkpoints/store.ts";
import { evaluateScan } from "./evaluate_scan.ts";
import type { GuardContext } from "./guard.ts";

const MIN_LARGE_EDIT_BYTES = 2048;

const CHECKPOINT_TOO_LARGE: Finding = {
  rule: "checkpoint.too-large",
  severity: "deny",
  summary: localize((language) => CHECKPOINT_MESSAGES[language].tooLarge),
};

const CHECKPOINT_FAILED: Finding = {
  rule: "checkpoint.failed",
  severity: "deny",
  summary: localize((language) => CHECKPOINT_MESSAGES[language].copyFailed),
};

export const CHECKPOINT_RULES: readonly Finding[] = [CHECKPOINT_TOO_LARGE, CHECKPOINT_FAILED];

export interface CheckpointOutcome {
  checkpoint?: Checkpoint;
  /** True if the call may also lose commits, or files that could not be listed. */
  isPartial?: boolean;
  /** The question to ask because a loss could not be saved. */
  failure?: CheckResult;
}

/** Saves what `tool` would delete or overwrite and git could not restore. */
export async function saveCheckpoint(
  tool: ToolCall,
  context: GuardContext,
): Promise<CheckpointOutcome> {
  const { builtinEngine, redactor, settings, session, signal } = context;
  const operations = tool.operations.flatMap((operation): Operation[] => {
    if (operation.kind === "execute" || operation.kind === "delete") return [operation];
    if (operation.kind !== "write" || isSmallEdit(operation) && !removesMaskedValue(operation)) {
      return [];
    }
    // A large edit is inspected as an overwrite of its whole file.
    return [operation.replacedText ? { ...operation, replacedText: undefined } : operation];
  });
  if (operations.length === 0) return {};
  const [command] = listOperations(tool, "execute").map((operation) => operation.command);
  const label = command ?? [tool.name, tool.target].filter(Boolean).join(" ");
  try {
    const shell = await builtinEngine.getShellEngine();
    const loss = mergeLosses(await Promise.all(operations.map((each) => shell.listLosses(each))));
    if (loss.files.length === 0) return {};
    const request = {
      project: findProjectRoot(context.projectDirectory, context.launchDirectory),
      command: await redactor.redactStoredLabel(await redactor.formatLabel(label)) ?? tool.name,
      signal,
    };
    const saveFiles = (files: LostFile[]) => {
      const targets = files.map(({ path, action }) => ({ path, isDeleted: action === "delete" }));
      return rejectOnAbort(
        createCheckpoint(openCheckpointStore(settings), { ...request, targets }),
        signal,
      );
    };
    const checkpoint = await saveFiles(loss.files).catch((error) => {
      // What this agent session generated is not worth a question.
      if (!(error instanceof CheckpointTooLargeError)) throw error;
      return saveFiles(loss.files.filter(({ isGenerated }) => !isGenerated));
    });
    if (checkpoint?.entries.some(({ isDeleted }) => isDeleted)) {
      session.appendItems(DELETION_CHECKPOINTS, [{ id: checkpoint.id }]);
    }
    return { checkpoint, isPartial: !loss.isComplete || loss.commitCount > 0 };
  } catch (error) {
    const finding = error instanceof CheckpointTooLargeError
      ? CHECKPOINT_TOO_LARGE
      : CHECKPOINT_FAILED;
    const cause = await redactor.formatLabel(getErrorMessage(error)) ?? "unknown";
    const { cannotUndo } = CHECKPOINT_MESSAGES[settings.language];
    const failure = await evaluateScan(context, {
      category: "code_scan",
      source: "tool_input",
      label,
      scan: createScan([finding]),
      mode: settings.values["codeScanner.mode"],
      protectMode: SETTINGS["codeScanner.mode"].protectValue!,
      getExceptionSubject: () => ({
        command,
        path: operations.flatMap((each) => "path" in each ? each.path : []),
      }),
      getAction: (_, findings) => findings.length > 0 ? "ask" : "none",
      describeAction: () => ({
        reason: cannotUndo(finding.rule, finding.summary[settings.language], cause),
      }),
    });
    return { failure };
  }
}

/**
 * Returns true if `write` replaces less than half of its file, and less than `MIN_LARGE_EDIT_BYTES`.
 * Checkpoints of such edits would bury those of real losses, and the call itself has the old text.
 */
function isSmallEdit({ path, replacedText }: OperationOf<"write">): boolean {
  if (!replacedText) return false;
  const byteCount = new TextEncoder().encode(replacedText).length;
  const fileSize = tryOrUndefined(() => Deno.statSync(path).size) ?? 0;
  return byteCount < MIN_LARGE_EDIT_BYTES && byteCount * 2 < fileSize;
}

/** Waiting for the store's lock cannot be aborted, and must not outlast the host's timeout. */
function rejectOnAbort<Result>(promise: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(new Error("the copy did not finish before the hook's timeout"));
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Returns true if `replacedText` has a placeholder that `text` lacks, so the call alone cannot undo the edit. */
function removesMaskedValue({ replacedText = "", text }: OperationOf<"write">): boolean {
  const keptPlaceholders = new Set(findPlaceholders(text));
  return findPlaceholders(replacedText).some((placeholder) => !keptPlaceholders.has(placeholder));
}
