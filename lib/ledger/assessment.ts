import type { Paths } from "../config/table.ts";
import { localize } from "../core/localized.ts";
import type { Finding } from "../core/scan.ts";
import { LEDGER_MESSAGES } from "../messages/ledger.ts";
import { explainVerification, type Explanation, type RedactText } from "./explanation.ts";
import { formatVersionId } from "./records/record.ts";
import type { Skill } from "./resolve_skill.ts";
import {
  type FilteredFindings,
  getReasonCode,
  type SkillVerification,
  verifySkill,
} from "./verification.ts";

/** The risk of loading a skill, in ascending order of strictness. */
export const RISK_LEVELS = ["unmanaged", "none", "shadowing", "unapproved", "blocked"] as const;
type RiskLevel = (typeof RISK_LEVELS)[number];

/** The result of the built-in ledger or of agent-sec-cli's for one skill. */
export interface LedgerAssessment extends Partial<FilteredFindings> {
  status: SkillVerification["status"] | "hidden";
  riskLevel: RiskLevel;
  /** Why part of the skill was not scanned. */
  incompleteReason?: string;
  metadata?: Record<string, string>;
  /** Builds the explanation on demand, because most assessments are never displayed. */
  explain?(redactText: RedactText): Promise<Explanation>;
}

const DENY_STATES = ["deny", "tampered", "blocked"];

export async function assessSkill(paths: Paths, skill: Skill): Promise<LedgerAssessment> {
  const verification = await verifySkill(paths, skill);
  const { status, record } = verification;
  const riskLevel = getRiskLevel(verification);
  const changedFileScan = status === "drifted" && riskLevel === "unapproved"
    ? await (await import("./changed_file_scan.ts")).scanChangedFiles(paths, verification)
    : undefined;
  const { findings, suppressedFindings } = changedFileScan ?? verification;
  return {
    status,
    riskLevel,
    findings,
    suppressedFindings,
    metadata: {
      ...record && { version: formatVersionId(record) },
      ...record?.decision && { decision: record.decision.action },
      ...verification.isApprovedByProject && { decision: "project" },
    },
    explain: (redactText) =>
      explainVerification(
        verification,
        redactText,
        changedFileScan,
      ),
  };
}

export function getRiskLevel(verification: SkillVerification): RiskLevel {
  const code = getReasonCode(verification);
  if (code === "unmanaged_skill_root") {
    return verification.skill.shadowsManagedSkill ? "shadowing" : "unmanaged";
  }
  if (code === "user_block") return "blocked";
  return code === "normal" || code.startsWith("user_") ? "none" : "unapproved";
}

/** Returns the state name used in messages and rule ids. */
export function getDisplayState(
  { status, riskLevel }: LedgerAssessment,
): LedgerAssessment["status"] | "blocked" {
  return riskLevel === "blocked" ? "blocked" : status;
}

/** Returns the findings for the audit log, which counts a check without findings as passed. */
export function getAuditFindings(assessment: LedgerAssessment): Finding[] {
  const { findings = [] } = assessment;
  const state = getDisplayState(assessment);
  const isExplainedByFindings = (state === "warn" || state === "deny") && findings.length > 0;
  if (state === "pass" || isExplainedByFindings) return findings;
  const severity = DENY_STATES.includes(state) ? "deny" : "warn";
  const summary = localize((language) => LEDGER_MESSAGES[language].stateSummaries[state]);
  return [{ rule: `ledger.${state}`, severity, summary }, ...findings];
}
