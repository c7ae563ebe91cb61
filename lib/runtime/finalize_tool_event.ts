import { createCheckResult, type GuardResult, isCheckResult } from "../core/check.ts";
import { createScan } from "../core/scan.ts";
import { applyEarlierApprovals, recordApprovals } from "../guards/approvals.ts";
import { saveCheckpoint } from "../guards/checkpoint.ts";
import type { GuardContext } from "../guards/guard.ts";
import { CHECKPOINT_MESSAGES } from "../messages/checkpoints.ts";
import { getCliCommand } from "../platform/executables.ts";
import { listFilePaths } from "../workspace/checkpoints/manifest.ts";

/** Runs the steps that depend on all guards' `results`: the checkpoint, and earlier approvals. */
export async function finalizeToolEvent(
  results: GuardResult[],
  context: GuardContext,
  isCodeScannerEnabled: boolean,
): Promise<GuardResult[]> {
  const { event, settings } = context;
  if (event.kind === "tool-result") recordApprovals(event, context);
  if (event.kind !== "tool-call" || results.some(({ action }) => action === "block")) {
    return results;
  }

  const isSaving = isCodeScannerEnabled && settings.values["codeScanner.mode"] !== "observe";
  const { checkpoint, isPartial, failure } = isSaving
    ? await saveCheckpoint(event.tool, context)
    : {};
  const finalResults = await applyEarlierApprovals(
    results,
    event.tool,
    checkpoint?.entries,
    context,
  );
  if (failure) finalResults.push(failure);
  if (checkpoint === undefined) return finalResults;

  let check = finalResults.filter(isCheckResult).find(({ category }) => category === "code_scan");
  if (!check) {
    finalResults.push(check = createCheckResult("code_scan", "tool_input", createScan([])));
  }
  check.metadata = { ...check.metadata, checkpoint: checkpoint.id };
  if (finalResults.some(({ action }) => action === "ask")) {
    const { saved, partial } = CHECKPOINT_MESSAGES[settings.language];
    const fileCount = listFilePaths(checkpoint.entries).length;
    const lines = [
      saved(fileCount, `${getCliCommand()} undo ${checkpoint.id}`),
      ...isPartial ? [partial] : [],
    ];
    finalResults.push({ action: "ask", reason: lines.join("\n") });
  }
  return finalResults;
}
