import type { DeclaredRules } from "../config/table.ts";
import type { Finding } from "../core/scan.ts";
import { type CatalogRule, loadRuleCatalog } from "../engines/rule_catalog.ts";
import { CHECKPOINT_RULES } from "../guards/checkpoint.ts";
import { SKILL_RULES } from "../ledger/scan/rules.ts";
import { STEP_RULES } from "../ledger/scan/step_rules.ts";
import { PROVENANCE_RULES } from "../provenance/rules.ts";
import { REDACTION_RULES } from "../redaction/rules.ts";
import { REPOSITORY_RULES } from "../repository/rules.ts";

export const RULE_KINDS = ["command", "sensitive", "injection", "skill", "repository"] as const;

export interface ListedRule extends CatalogRule {
  kind: (typeof RULE_KINDS)[number];
}

/** Returns every rule that can produce a finding, including the valid ones of `declared`. */
export async function listAllRules(declared: DeclaredRules | undefined): Promise<ListedRule[]> {
  const catalog = await loadRuleCatalog(declared);
  const rulesByKind: Record<ListedRule["kind"], CatalogRule[]> = {
    ...catalog,
    command: [
      ...catalog.command,
      ...[...REDACTION_RULES, ...CHECKPOINT_RULES, ...Object.values(PROVENANCE_RULES)].map(
        toCatalogRule,
      ),
    ],
    skill: [
      ...Object.values(SKILL_RULES).map(toCatalogRule),
      ...STEP_RULES.map((rule) => ({ ...rule, severity: rule.severity ?? "deny" })),
    ],
    repository: Object.values(REPOSITORY_RULES).map(toCatalogRule),
  };
  return RULE_KINDS.flatMap((kind) => rulesByKind[kind].map((rule) => ({ ...rule, kind })));
}

function toCatalogRule({ rule, severity, summary }: Finding): CatalogRule {
  return { id: rule, severity, summary };
}
