import { type CheckResult, createCheckResult, type GuardResult } from "../core/check.ts";
import { listOperations } from "../core/operation.ts";
import { createScan } from "../core/scan.ts";
import { checkCommands } from "../guards/command.ts";
import type { Guard, GuardContext } from "../guards/guard.ts";
import { checkInjections } from "../guards/prompt.ts";
import { checkSensitiveData } from "../guards/sensitive_data.ts";
import type { HookName } from "./hook_arguments.ts";

// Each guard that most events skip is loaded by the first event that needs it.

const checkSkills: Guard = async (context) => {
  const { event } = context;
  const loadsSkill = event.kind === "expansion" ||
    (event.kind === "tool-call" && event.tool.operations.some(({ kind }) => kind === "load-skill"));
  return loadsSkill ? (await import("../guards/skill.ts")).checkSkills(context) : [];
};

const checkProvenance: Guard = async (context) =>
  context.event.kind === "tool-call" && context.settings.values["codeScanner.mode"] !== "observe"
    ? (await import("../guards/provenance.ts")).checkProvenance(context)
    : [];

const checkPublications: Guard = async (context) => {
  const { event } = context;
  // Only these words are worth an analysis, which also finds the git calls inside scripts.
  const operations = (event.kind === "tool-call" ? listOperations(event.tool, "execute") : [])
    .filter(({ command }) => /commit|push|release|deploy|publish/.test(command));
  if (operations.length === 0) return [];
  return (await import("../guards/publication.ts")).checkPublications(operations, context);
};

function createInstructionGuard(category: "prompt_scan" | "pii_scan"): Guard {
  return async (context) =>
    context.event.kind === "prompt" || context.event.kind === "instructions"
      ? (await import("../guards/instructions.ts")).checkInstructionFiles(context, category)
      : [];
}

const GUARDS: { hook: HookName; category: CheckResult["category"]; guard: Guard }[] = [
  { hook: "code-scanner", category: "code_scan", guard: checkCommands },
  { hook: "code-scanner", category: "code_scan", guard: checkProvenance },
  { hook: "prompt-scanner", category: "prompt_scan", guard: createInstructionGuard("prompt_scan") },
  { hook: "pii-checker", category: "pii_scan", guard: createInstructionGuard("pii_scan") },
  { hook: "code-scanner", category: "code_scan", guard: checkPublications },
  { hook: "skill-ledger", category: "skill_ledger", guard: checkSkills },
  { hook: "prompt-scanner", category: "prompt_scan", guard: checkInjections },
  { hook: "pii-checker", category: "pii_scan", guard: checkSensitiveData },
];

/** Runs the guards of the enabled `hooks` concurrently. */
export async function runGuards(context: GuardContext, hooks: HookName[]): Promise<GuardResult[]> {
  if (context.event.kind === "unreadable") {
    return [createCheckResult("hook_input", "unknown", createScan([], context.event.problem))];
  }
  const results = GUARDS.filter(({ hook }) => hooks.includes(hook))
    .map(({ guard, category }) => catchFailure(category, () => guard(context)));
  return (await Promise.all(results)).flat();
}

/** Returns the results of `step`. If it throws, returns `earlierResults` and an incomplete check. */
export async function catchFailure(
  category: CheckResult["category"],
  step: () => GuardResult[] | Promise<GuardResult[]>,
  earlierResults: GuardResult[] = [],
): Promise<GuardResult[]> {
  try {
    return await step();
  } catch (error) {
    // Only the error's name: its message may quote the text being scanned.
    const scan = createScan(
      [],
      `the scanner failed (${error instanceof Error ? error.name : "error"})`,
    );
    return [...earlierResults, createCheckResult(category, "unknown", scan)];
  }
}
