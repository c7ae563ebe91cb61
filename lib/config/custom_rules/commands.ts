import * as v from "valibot";
import type { Localized } from "../../core/localized.ts";
import { createCommandRule } from "../../scanners/shell/custom_rule.ts";
import { scanShell } from "../../scanners/shell/scan.ts";
import type { ShellRule } from "../../scanners/shell/types.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import { truncateText } from "../../text/truncate.ts";
import { describeInvalidValue } from "../invalid_value.ts";
import type { InferFields } from "../schema.ts";
import type { DeclaredRules } from "../table.ts";
import {
  cachePerConfig,
  type CompileContext,
  compileRules,
  type RuleFactory,
} from "./load_rules.ts";
import { Budget, checkProjectCommandExample } from "./project_budget.ts";
import { COMMAND_RULE_FIELDS, PROGRAM_NAME_SCHEMA } from "./schema.ts";

const MAX_MESSAGE_LENGTH = 200;
/** The work to compare one argument with one flag or subcommand. */
const COMPARISON_WORK = 8;

/** Loads the custom command rules, for one scan, and the wrapper programs. */
export async function loadCommandRules(
  declared: DeclaredRules,
): Promise<{ rules: ShellRule[]; wrappers: string[]; problems: Localized[] }> {
  const { factories, wrappers, problems } = await compileCommandRules(declared);
  const budget = new Budget();
  return { rules: factories.map((createRule) => createRule(budget)), wrappers, problems };
}

const compileCommandRules = cachePerConfig(async (declared) => {
  const isProgramName = (item: unknown) => v.is(PROGRAM_NAME_SCHEMA, item);
  const wrappers = declared.wrappers.flatMap(({ items }) => items.filter(isProgramName));
  const { factories, problems } = await compileRules(declared.commands, {
    listName: "commands",
    fields: COMMAND_RULE_FIELDS,
    compile: compileCommandRule,
    matches: (rule, example) =>
      scanShell(example, { hosts: [], customRules: [rule], customWrappers: wrappers })
        .findings.some((finding) => finding.rule === rule.id),
  });
  for (const { path } of declared.wrappers.filter(({ items }) => !items.every(isProgramName))) {
    problems.push(describeInvalidValue(`${path}: an entry of rules.wrappers`, "", '"my-proxy"'));
  }
  return { factories, wrappers, problems };
});

async function compileCommandRule(
  declaration: InferFields<typeof COMMAND_RULE_FIELDS>,
  { scope, instructionBudget }: CompileContext,
): Promise<RuleFactory<ShellRule>> {
  const { id, severity, program, flags, argument, summary, advice, examples } = declaration;
  const isProject = scope === "project";
  if (isProject) [...examples.flagged, ...examples.clean].forEach(checkProjectCommandExample);
  const subcommand = declaration.subcommand.flatMap((words) => words.trim().split(/\s+/));
  const findMatches = argument === undefined
    ? undefined
    : (await import("./linear_pattern.ts")).compileLinearPattern(
      argument,
      "argument",
      instructionBudget,
    );
  // The user and the model must not take a repository's words for ours.
  const formatMessage = (parts: string[]) =>
    (isProject ? "[project rule] " : "") +
    escapeControlCharacters(truncateText(parts.join(" "), MAX_MESSAGE_LENGTH));
  const workPerArgument = (subcommand.join().length + flags.length + 1) * COMPARISON_WORK;

  return (budget) => {
    const rule = createCommandRule({
      id,
      severity,
      program,
      subcommand,
      flags: flags.length > 0 ? flags : undefined,
      args: findMatches && ((word) => findMatches(word, budget).length > 0),
      summary: formatMessage(summary),
      advice: advice.length > 0 ? formatMessage(advice) : undefined,
    });
    if (!isProject) return { ...rule, scope };
    // Past its budget a rule matches every call of its program, so that none passes unchecked.
    const matches: ShellRule["matches"] = (call) =>
      !budget.charge((call.args.length + 1) * workPerArgument) || rule.matches(call) ||
      budget.isExhausted;
    return { ...rule, scope, matches };
  };
}
