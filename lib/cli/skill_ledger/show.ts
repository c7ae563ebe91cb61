import { getRiskLevel } from "../../ledger/assessment.ts";
import { explainVerification } from "../../ledger/explanation.ts";
import { formatVersionId } from "../../ledger/records/record.ts";
import { getReasonCode, getScanStatus, verifySkill } from "../../ledger/verification.ts";
import { reportVerification } from "./check.ts";
import { defineLedgerCommand } from "./define.ts";
import type { LedgerContext } from "./ledger.ts";
import { getFindingFields, getRecordFields, getSkillFields, type Report } from "./output.ts";

export const showCommand = defineLedgerCommand({
  summary: "Say whether a skill would load, and why",
  operands: ["DIR"],
  defaultThreshold: "never",
  run: (context, { operands }) => reportLoadDecision(context, operands[0]),
});

async function reportLoadDecision(context: LedgerContext, directory: string): Promise<Report> {
  const { language } = context.settings;
  const verification = await context.runWithSkill(
    "show",
    directory,
    (skill) => verifySkill(context.settings.paths, skill),
  );
  const { skill, status, record, drift } = verification;
  const riskLevel = getRiskLevel(verification);
  const managed = status !== "unmanaged";
  const explanation = riskLevel === "none"
    ? undefined
    : await explainVerification(verification, context.redactText);
  const message = explanation && managed
    ? `${explanation.problem.en} ${explanation.remedy.en}`
    : null;
  const latest = record
    ? { ...getRecordFields(record), status, scanStatus: getScanStatus(record) }
    : null;
  // The host loads the directory itself, so only the latest version can be the active one.
  const active = record !== undefined && riskLevel === "none";
  const decisionLines = explanation
    ? explanation.remedy[language].split("\n")
    : [context.messages.loadsWithoutApproval];
  return {
    json: {
      command: "show",
      ...getSkillFields(skill),
      managed,
      latestStatus: status,
      latestVersionId: record ? formatVersionId(record) : null,
      activeVersionId: active ? formatVersionId(record) : null,
      userDecision: record?.decision ?? null,
      approvedByProject: verification.isApprovedByProject,
      reasonCode: getReasonCode(verification),
      message,
      latest,
      active: active ? latest : null,
      rootMatchesActive: record ? active && status !== "drifted" : null,
      ...drift?.changes,
      ...getFindingFields(verification),
      warnings: message === null ? [] : [message],
    },
    statuses: [status],
    lines: [...reportVerification(verification, language).lines, ...decisionLines],
  };
}
