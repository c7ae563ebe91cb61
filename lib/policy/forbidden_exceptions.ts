import { readConfigFile } from "../config/config_file.ts";
import type { Paths } from "../config/table.ts";

/** Returns the rule ids for which the administrator forbids exceptions. A final `*` is a wildcard. */
export function readForbiddenRules({ systemConfig }: Paths): string[] {
  return (readConfigFile(systemConfig, "system").lists.forbiddenExceptions ?? []) as string[];
}

/** Returns true if one of `forbiddenRules` names `rule`, or the `type` of value that it finds. */
export function isRuleForbidden(
  rule: string,
  forbiddenRules: readonly string[],
  type: string = rule,
): boolean {
  const names = [rule.toLowerCase(), type.toLowerCase()];
  return forbiddenRules.map((pattern) => pattern.toLowerCase()).some((pattern) =>
    names.some((name) =>
      pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern
    )
  );
}
