import type { Settings } from "../config/table.ts";
import { findNearestName } from "../config/unknown_key.ts";
import { SCAN_MESSAGES } from "../messages/scan.ts";
import { isRuleForbidden, readForbiddenRules } from "../policy/forbidden_exceptions.ts";
import { listCustomRuleProblems } from "../runtime/settings_problems.ts";
import { formatTable } from "../text/table.ts";
import { defineCommand } from "./framework/command.ts";
import { FORMAT_OPTION, printResult } from "./framework/format.ts";
import { printProblems } from "./problems.ts";
import { listAllRules, type ListedRule, RULE_KINDS } from "./rule_list.ts";

type RuleDescription = ReturnType<typeof describeRule>;

export const rulesCommand = defineCommand({
  summary: "List the rules, or describe one",
  description: "ID is a rule's id, a type of value such as api_key, or the start of several ids.",
  operands: ["[ID]"],
  listOperandChoices: async () => (await listAllRules(undefined)).map(({ id }) => id),
  options: {
    kind: { valueName: "KIND", choices: RULE_KINDS, description: "Only rules of this kind" },
    format: FORMAT_OPTION,
  },

  async run({ operands, options, settings }) {
    printProblems(await listCustomRuleProblems(settings), settings);
    const forbiddenRules = readForbiddenRules(settings.paths);
    const rules = (await listAllRules(settings.declaredRules))
      .filter(({ kind }) => kind === (options.kind ?? kind))
      .map((rule) => describeRule(rule, forbiddenRules, settings));
    const query = operands[0]?.trim().toLowerCase() ?? "";
    const rule = rules.find(({ id }) => id.toLowerCase() === query);
    if (rule) {
      printResult(options.format, rule, formatDetails(rule, settings));
      return 0;
    }
    const matches = rules.filter(({ id, type }) =>
      id.toLowerCase().startsWith(query) || type === query
    );
    if (matches.length === 0) {
      const nearestId = findNearestName(query, rules.map(({ id }) => id));
      throw new Error(`There is no such rule; the nearest is ${nearestId}`);
    }
    const rows = matches.map((
      { id, kind, severity, summary },
    ) => [id, kind, severity ?? "-", summary]);
    printResult(options.format, matches, formatTable(rows));
    return 0;
  },
});

function describeRule(rule: ListedRule, forbiddenRules: string[], { language }: Settings) {
  const { id, kind, type, scope, severity, summary, advice, examples } = rule;
  return {
    id,
    kind,
    type,
    // An injection rule adds to a score, from which the severity follows.
    severity: severity ?? null,
    source: scope ?? "builtin",
    summary: summary?.[language] ?? SCAN_MESSAGES[language].customPattern,
    advice: advice?.[language],
    allowsExceptions: !isRuleForbidden(id, forbiddenRules, type),
    examples,
  };
}

function formatDetails(rule: RuleDescription, { language }: Settings): string[] {
  const { id, kind, type, severity, source, summary, advice, allowsExceptions, examples } = rule;
  const messages = SCAN_MESSAGES[language];
  const formatExamples = (heading: string, texts: readonly string[] = []) =>
    texts.length === 0 ? [] : ["", heading, ...texts.map((text) => `  ${text}`)];
  return [
    `${id} (${[kind, type, severity, source].filter(Boolean).join(", ")})`,
    `  ${summary}`,
    ...advice === undefined ? [] : [`  ${messages.advice(advice)}`],
    ...allowsExceptions ? [] : [`  ${messages.exceptionsForbidden}`],
    ...formatExamples(messages.flaggedExamples, examples?.flagged),
    ...formatExamples(messages.cleanExamples, examples?.clean),
  ];
}
