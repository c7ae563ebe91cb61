import type { Settings } from "../../config/table.ts";
import { findNearestName } from "../../config/unknown_key.ts";
import { listFindings } from "../../ledger/records/record.ts";
import { verifySkill } from "../../ledger/verification.ts";
import type { Scope } from "../../policy/exception_store.ts";
import { isRuleForbidden, readForbiddenRules } from "../../policy/forbidden_exceptions.ts";
import { listAllRules } from "../rule_list.ts";
import { createLedgerContext } from "../skill_ledger/ledger.ts";

/** agent-sec-cli's rules are not known here, only the forms of their ids. */
const CLI_COMMAND_RULE = /^(?:shell|py)-[a-z-]+$/;
const CLI_PROMPT_RULE = /^(?:(?:INJ|JB)-\d+|cli\.prompt)$/;

/** Throws if `rule` is unknown or cannot match in `scope`. */
export async function checkRuleApplies(
  rule: string,
  scope: Scope,
  subject: string,
  settings: Settings,
): Promise<void> {
  const allRules = await listAllRules(settings.declaredRules);
  const command = [
    ...allRules.filter(({ kind }) => kind === "command").map(({ id }) => id),
    ...CLI_COMMAND_RULE.test(rule) ? [rule] : [],
  ];
  const value = allRules.filter(({ kind }) => kind === "sensitive").flatMap((
    { id, type = id },
  ) => [id, type]);
  const project = [
    ...command,
    ...value,
    ...allRules.map(({ id }) => id),
    ...CLI_PROMPT_RULE.test(rule) ? [rule] : [],
  ];
  const skill = [
    ...project,
    ...scope === "skill" ? await listSignedRuleIds(subject, settings) : [],
  ];
  const ruleIdsByScope: Record<Scope, string[]> = { command, value, path: project, project, skill };
  const forbiddenRules = readForbiddenRules(settings.paths);
  const { type } = allRules.find(({ id }) => id === rule) ?? {};
  if (isRuleForbidden(rule, forbiddenRules, type)) {
    const cause = `${settings.paths.systemConfig} forbids exceptions to this rule`;
    throw new Error(`Cannot add the exception: ${cause}`);
  }
  if (ruleIdsByScope[scope].includes(rule)) return;

  const scopes = Object.entries(ruleIdsByScope).filter(([, rules]) => rules.includes(rule)).map((
    [name],
  ) => `--${name}`);
  const cause = scopes.length > 0
    ? `${rule} can be excused only with ${scopes.join(" or ")}`
    : `there is no such rule; the nearest is ${findNearestName(rule, ruleIdsByScope[scope])}`;
  throw new Error(`Cannot add the exception: ${cause}`);
}

/** Returns the rule ids in the skill's signed record, which `certify` can take from any scanner. */
async function listSignedRuleIds(directory: string, settings: Settings): Promise<string[]> {
  return (await createLedgerContext(settings)).runWithSkill(
    "add an exception for",
    directory,
    async (skill) =>
      listFindings((await verifySkill(settings.paths, skill)).record).map((finding) =>
        finding.rule
      ),
  );
}
