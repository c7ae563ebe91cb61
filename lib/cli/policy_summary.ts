import { readConfigFile } from "../config/config_file.ts";
import type { Settings } from "../config/table.ts";
import { POLICY_MESSAGES } from "../messages/policy.ts";
import { readForbiddenRules } from "../policy/forbidden_exceptions.ts";

/** Describes the administrator's policy for `config` and `doctor`. Undefined if there is none. */
export function summarizeSystemPolicy(
  { paths, language }: Settings,
): { json: object; lines: string[] } | undefined {
  const { path, values, lists } = readConfigFile(paths.systemConfig, "system");
  if (Object.keys({ ...values, ...lists }).length === 0) return undefined;
  const messages = POLICY_MESSAGES[language];
  const forbiddenExceptions = readForbiddenRules(paths);
  const ruleCount = (lists["rules.patterns"]?.length ?? 0) + (lists["rules.commands"]?.length ?? 0);
  const minimums = Object.entries(values).map(([key, value]) => `${key} ${value}`);
  return {
    json: { path, values, ruleCount, forbiddenExceptions },
    lines: [
      messages.systemPolicy(path),
      ...minimums.length > 0 ? [messages.minimum(minimums.join(", "))] : [],
      ...ruleCount > 0 ? [messages.systemRules(ruleCount)] : [],
      ...forbiddenExceptions.length > 0
        ? [messages.forbiddenExceptions(forbiddenExceptions.join(", "))]
        : [],
    ],
  };
}
