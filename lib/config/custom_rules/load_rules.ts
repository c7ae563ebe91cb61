import * as v from "valibot";
import { getErrorMessage } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import type { Localized } from "../../core/localized.ts";
import { localizeConfigMessage } from "../../messages/config.ts";
import { type InferFields, parseFields } from "../schema.ts";
import type { ConfigScope, DeclaredList, DeclaredRules } from "../table.ts";
import {
  Budget,
  checkProjectRuleSize,
  createInstructionBudget,
  MAX_PROJECT_RULE_COUNT,
} from "./project_budget.ts";
import { COMMON_FIELDS, RULE_ID_SCHEMA } from "./schema.ts";

const MAX_RULE_COUNT = 100;

/** Creates a rule for one scan. Only a project's rule charges `budget`. */
export type RuleFactory<Rule> = (budget: Budget) => Rule;

export interface CompileContext {
  scope: ConfigScope;
  /** Defined for a project's rule. */
  instructionBudget?: Budget;
}

/** How to validate, compile and test the rules of one list in the config. */
export interface RuleType<Fields extends typeof COMMON_FIELDS, Rule> {
  listName: "patterns" | "commands";
  fields: Fields;
  compile(declaration: InferFields<Fields>, context: CompileContext): Promise<RuleFactory<Rule>>;
  matches(rule: Rule, example: string): boolean;
}

export interface CompiledRules<Rule> {
  factories: RuleFactory<Rule>[];
  problems: Localized[];
}

/** Caches the result of `load` for each config, because loading runs every rule's examples. */
export function cachePerConfig<Result>(
  load: (declared: DeclaredRules) => Result,
): (declared: DeclaredRules) => Result {
  const results = new WeakMap<DeclaredRules, Result>();
  return (declared) => {
    if (!results.has(declared)) results.set(declared, load(declared));
    return results.get(declared)!;
  };
}

/** Returns the declared rules that pass their own examples, and a problem for each other rule. */
export async function compileRules<Fields extends typeof COMMON_FIELDS, Rule>(
  lists: DeclaredList[],
  ruleType: RuleType<Fields, Rule>,
): Promise<CompiledRules<Rule>> {
  const factories: RuleFactory<Rule>[] = [];
  const problems: Localized[] = [];
  for (const { path, scope, items } of lists) {
    const isProject = scope === "project";
    const maxCount = isProject ? MAX_PROJECT_RULE_COUNT : MAX_RULE_COUNT;
    const context = { scope, instructionBudget: isProject ? createInstructionBudget() : undefined };
    for (const [index, item] of items.slice(0, maxCount + 1).entries()) {
      try {
        if (index === maxCount) {
          throw new Error(`a list may hold ${maxCount} rules; the rest are not loaded`);
        }
        factories.push(await compileRule(item, ruleType, context));
      } catch (error) {
        const name = isObject(item) && v.is(RULE_ID_SCHEMA, item.id)
          ? item.id
          : `rules.${ruleType.listName}[${index}]`;
        const cause = getErrorMessage(error);
        problems.push(localizeConfigMessage(({ invalidRule }) => invalidRule(path, name, cause)));
      }
    }
  }
  return { factories, problems };
}

async function compileRule<Fields extends typeof COMMON_FIELDS, Rule>(
  item: unknown,
  ruleType: RuleType<Fields, Rule>,
  context: CompileContext,
): Promise<RuleFactory<Rule>> {
  const declaration = parseFields(item, ruleType.fields);
  const { flagged, clean } = (declaration as InferFields<typeof COMMON_FIELDS>).examples;
  if (context.scope === "project") checkProjectRuleSize(item, [...flagged, ...clean]);
  const createRule = await ruleType.compile(declaration, context);
  const rule = createRule(new Budget());
  const missIndex = flagged.findIndex((example) => !ruleType.matches(rule, example));
  if (missIndex >= 0) throw new Error(`flagged example ${missIndex + 1} does not match`);
  const matchIndex = clean.findIndex((example) => ruleType.matches(rule, example));
  if (matchIndex >= 0) throw new Error(`clean example ${matchIndex + 1} matches`);
  return createRule;
}
