import { createScan, getIncompleteReason } from "../../core/scan.ts";
import type { Effect, Loss, LostFile } from "../../core/workspace.ts";
import type { Call } from "./analysis/call.ts";
import { hasStableFacts } from "./effects/stability.ts";
import { createRuleFindings, type RuleEvaluation } from "./evaluate_rules.ts";
import { isGeneratedName } from "./paths/disposable.ts";
import { isSourceOrDataName } from "./paths/likely_output.ts";
import { isWithin } from "./paths/path_context.ts";
import { isIrreplaceable } from "./paths/irreplaceable.ts";
import { isTreeDeletion, RECURSIVE_DELETE } from "./rules/deletion.ts";
import type { ShellRule, ShellScan } from "./types.ts";

const MAX_INSPECTED_CALLS = 200;

/** Returns what `effects` would lose in the workspace. */
export type InspectEffects = (effects: readonly Effect[]) => Promise<Loss>;

/** What the workspace showed about one call, and whether that removed its findings. */
export interface CallFacts {
  call: Call;
  loss: Loss;
  /** The rules that match the text of the call, but not its effect on this workspace. */
  clearedRules: ShellRule[];
}

export interface WorkspaceEvaluation extends RuleEvaluation {
  facts: CallFacts[];
}

/**
 * Revises `evaluation` with the state of the workspace: a rule about a loss is cleared if nothing
 * would be lost, and the deletion of apparent build output is flagged if it holds unsaved work.
 */
export async function applyWorkspaceFacts(
  evaluation: RuleEvaluation,
  getEffects: (call: Call) => Effect[],
  inspectEffects: InspectEffects,
): Promise<WorkspaceEvaluation> {
  const { calls, scan } = evaluation;
  const rulesByCall = new Map<Call, ShellRule[]>();
  for (const [rule, matchingCalls] of evaluation.matchedCalls) {
    for (const call of matchingCalls) rulesByCall.set(call, [...rulesByCall.get(call) ?? [], rule]);
  }
  const facts: CallFacts[] = [];
  const matchedCalls = new Map([...evaluation.matchedCalls].map(([rule]) => [rule, [] as Call[]]));
  const losses = new Map<ShellRule, Loss[]>();
  for (const [index, call] of calls.entries()) {
    // `git -C app reset` is followed by the same call in `app`, whose facts decide.
    const childRules = call.program === "git" && call.isWrapper ? rulesByCall.get(call.next!) : [];
    let rules = rulesByCall.get(call)?.filter((rule) => !childRules?.includes(rule)) ?? [];
    const mayHideWork = rules.length === 0 && call.context.script === undefined &&
      call.usesFile(["delete"], isTreeDeletion);
    const needsFacts = mayHideWork || rules.some((rule) => rule.warnsOfLoss);
    const effects = needsFacts && facts.length < MAX_INSPECTED_CALLS ? getEffects(call) : [];
    const loss = effects.length > 0 ? await inspectEffects(effects) : undefined;
    if (loss !== undefined) {
      const isHarmless = call.context.script === undefined
        ? scan.status === "complete" && isLossless(loss) &&
          hasStableFacts(call, effects, calls.slice(0, index))
        : isHarmlessInScript(call, loss);
      const clearedRules = isHarmless ? rules.filter((rule) => rule.warnsOfLoss) : [];
      rules = rules.filter((rule) => !clearedRules.includes(rule));
      if (mayHideWork && hidesWork(call, loss)) rules = [RECURSIVE_DELETE];
      facts.push({ call, loss, clearedRules });
    }
    for (const rule of rules) {
      if (!matchedCalls.has(rule)) matchedCalls.set(rule, []);
      matchedCalls.get(rule)!.push(call);
      if (loss !== undefined && rule.warnsOfLoss) {
        losses.set(rule, [...losses.get(rule) ?? [], loss]);
      }
    }
  }
  for (const [rule, matchingCalls] of matchedCalls) {
    if (matchingCalls.length === 0) matchedCalls.delete(rule);
  }
  const revisedScan: ShellScan = {
    ...createScan(createRuleFindings(matchedCalls, losses), getIncompleteReason(scan)),
    writes: scan.writes,
  };
  return { calls, matchedCalls, facts, scan: revisedScan };
}

function isLossless({ files, commitCount, isComplete, isVerified }: Loss): boolean {
  return isComplete && isVerified && commitCount === 0 && files.every((file) => file.isGenerated);
}

function isUnsavedWork({ state, isGenerated }: LostFile): boolean {
  return !isGenerated && (state === "modified" || state === "untracked");
}

/** Returns true if a deletion that passes by its names takes a directory with unsaved work. */
function hidesWork(call: Call, loss: Loss): boolean {
  // Deleting one file, or backups such as `*.orig`, passes and gets a checkpoint.
  const namedPaths = new Set(call.files.map(({ path }) => path));
  const { project } = call.context.pathContext;
  const isBackup = (path: string) => path.slice(project.length).split("/").some(isGeneratedName);
  return loss.isVerified &&
    loss.files.some((file) =>
      isUnsavedWork(file) && !namedPaths.has(file.path) && !isBackup(file.path)
    );
}

/** Build scripts delete their own output under any name, so a finding needs evidence of a loss. */
function isHarmlessInScript(call: Call, loss: Loss): boolean {
  const { pathContext } = call.context;
  const { project } = pathContext;
  const isInProject = call.files.every(({ action, path }) =>
    action === "read" || isWithin(path, project)
  );
  if (!isInProject || !loss.isComplete || loss.commitCount > 0) return false;
  return !loss.files.some((file) => {
    const [topName] = file.path.slice(project.length + 1).split("/");
    const isNamedAsWork = isSourceOrDataName(topName) && topName !== "lib";
    return isUnsavedWork(file) ||
      (!file.isGenerated && (isNamedAsWork || isIrreplaceable(file.path, pathContext)));
  });
}
