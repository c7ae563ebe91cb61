import { createScan } from "../../core/scan.ts";
import { type Loss, mergeLosses } from "../../core/workspace.ts";
import { type Analysis, analyzeSource, type SourceLanguage } from "./analysis/analyze.ts";
import { type Call, isFlag, type Trait, WRITE_ACTIONS } from "./analysis/call.ts";
import { hasSymbolicValue } from "./analysis/symbolic_values.ts";
import { isSocket } from "./paths/path_context.ts";
import { selectRules } from "./rules/index.ts";
import { isReported } from "./scripts/reporting.ts";
import { findHost } from "./self_protection/host_calls.ts";
import type { ShellContext, ShellFinding, ShellRule, ShellScan } from "./types.ts";

export interface RuleEvaluation {
  scan: ShellScan;
  calls: Call[];
  /** Each rule that matched, with the calls that it matched. */
  matchedCalls: Map<ShellRule, Call[]>;
}

/** Matches the rules against every call that `source` would make. */
export function evaluateShellRules(
  source: string,
  language: SourceLanguage,
  context: ShellContext,
): RuleEvaluation {
  return matchShellRules(analyzeSource(source, language, context), context);
}

/** Matches the built-in and custom rules of `context` against the calls of an analysis. */
export function matchShellRules(
  { calls, incompleteReason }: Analysis,
  context: ShellContext,
): RuleEvaluation {
  const callsByTrigger = new Map<string, Call[]>();
  for (const call of calls) {
    for (const trigger of listTriggers(call)) {
      if (!callsByTrigger.has(trigger)) callsByTrigger.set(trigger, []);
      callsByTrigger.get(trigger)!.push(call);
    }
  }
  const builtinRules = selectRules(callsByTrigger.keys())
    .filter(({ id }) => context.isSessionTainted || !id.startsWith("session."));
  const matchedCalls = new Map<ShellRule, Call[]>();
  for (const rule of [...builtinRules, ...context.customRules ?? []]) {
    const candidates = new Set(
      rule.triggers.flatMap((trigger) => callsByTrigger.get(trigger) ?? []),
    );
    const matches = [...candidates].filter((call) =>
      !(rule.warnsOfLoss && call.isInNewRepository) && rule.matches(call, context) &&
      isReported(rule, call)
    );
    if (matches.length > 0) matchedCalls.set(rule, matches);
  }
  return {
    scan: {
      ...createScan(createRuleFindings(matchedCalls), incompleteReason),
      writes: listWrittenPaths(calls),
    },
    calls,
    matchedCalls,
  };
}

/**
 * Returns one finding for each rule of `matchedCalls`, with those of severity `deny` first. A
 * project's rules come last, so that they cannot push other findings out of a message.
 */
export function createRuleFindings(
  matchedCalls: ReadonlyMap<ShellRule, readonly Call[]>,
  lossesByRule?: ReadonlyMap<ShellRule, Loss[]>,
): ShellFinding[] {
  const getRank = ({ scope, severity }: ShellRule) =>
    (scope === "project" ? 2 : 0) + (severity === "deny" ? 0 : 1);
  const entries = [...matchedCalls].sort(([first], [second]) => getRank(first) - getRank(second));
  return entries.map(([rule, calls]): ShellFinding => {
    const { id, severity, summary, advice, exposure } = rule;
    const losses = lossesByRule?.get(rule);
    const scriptPath = calls[0]?.context.script?.path;
    return {
      rule: id,
      severity,
      summary,
      ...advice && { advice },
      ...exposure && { exposure },
      ...losses && { loss: mergeLosses(losses) },
      ...scriptPath && { scriptPath },
    };
  });
}

function listTriggers(call: Call): Set<string> {
  const traits = new Set<Trait>();
  for (const { action, path } of call.files) {
    if (isSocket(path)) traits.add("@connects");
    if (action === "link") traits.add("@reads");
    traits.add(action === "read" ? "@reads" : "@changes");
    if (action === "delete") traits.add("@deletes");
  }
  if (call.code !== undefined) traits.add("@runs");
  if (call.code?.invocations?.length) traits.add("@code");
  if (call.isRecursiveFork) traits.add("@forks");
  if (Object.keys(call.env).length > 0) traits.add("@sets");
  if (call.isDryRun || isHelpRequest(call)) return traits;
  if (findHost(call) !== undefined) traits.add("@host");
  return new Set([call.program, ...traits]);
}

/**
 * Returns true if `call` asks for help. `-h` means something else to `shutdown` and with file
 * operands.
 */
function isHelpRequest({ program, args, files }: Call): boolean {
  const last = args.at(-1);
  const followsOption = isFlag(args.at(-2) ?? "");
  const takesHelpLast = program === "aws" || program === "aliyun";
  if (args[0] === "help" || (last === "help" && takesHelpLast && !followsOption)) return true;
  return last === "-h" && files.length === 0 &&
    !/^(?:shutdown|halt|reboot|poweroff)$/.test(program);
}

function listWrittenPaths(calls: Call[]): string[] {
  const paths = calls
    .flatMap((call) => (call.context.target === "local" && !call.context.script ? call.files : []))
    .filter(({ action, path }) => WRITE_ACTIONS.includes(action) && !path.startsWith("/dev/"))
    .map(({ path }) => path);
  return [...new Set(paths)].filter((path) => !hasSymbolicValue(path));
}
