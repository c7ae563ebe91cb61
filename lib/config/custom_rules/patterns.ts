import type { Localized } from "../../core/localized.ts";
import type { CustomRule } from "../../scanners/sensitive/scan.ts";
import type { DeclaredRules } from "../table.ts";
import { cachePerConfig, compileRules } from "./load_rules.ts";
import { Budget } from "./project_budget.ts";
import { PATTERN_RULE_FIELDS } from "./schema.ts";

/** Loads the custom patterns for one scan. The project's stop when `budget` is exhausted. */
export async function loadPatternRules(
  declared: DeclaredRules,
  budget: Budget = new Budget(),
): Promise<{ rules: CustomRule[]; problems: Localized[] }> {
  const { factories, problems } = await compilePatternRules(declared);
  return { rules: factories.map((createRule) => createRule(budget)), problems };
}

const compilePatternRules = cachePerConfig(({ patterns }) =>
  compileRules(patterns, {
    listName: "patterns",
    fields: PATTERN_RULE_FIELDS,
    async compile({ id, severity, pattern }, { scope, instructionBudget }) {
      const { compileLinearPattern } = await import("./linear_pattern.ts");
      const findMatches = compileLinearPattern(pattern, "pattern", instructionBudget);
      return (budget): CustomRule => ({
        id,
        severity,
        scope,
        find: (text) => findMatches(text, budget),
      });
    },
    matches: (rule, example) => rule.find(example).length > 0,
  })
);
