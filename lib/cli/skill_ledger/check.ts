import type { Language } from "../../core/localized.ts";
import type { SkippedDirectory } from "../../ledger/discovery/lookup.ts";
import { type SkillVerification, verifySkill } from "../../ledger/verification.ts";
import { POLICY_MESSAGES } from "../../messages/policy.ts";
import { defineLedgerCommand, requireDirectoryOrAll } from "./define.ts";
import type { LedgerContext } from "./ledger.ts";
import {
  combineReports,
  formatChangeLines,
  formatFindingLines,
  formatHeadline,
  getFindingFields,
  getRecordFields,
  getSkillFields,
  type Report,
} from "./output.ts";

export const checkCommand = defineLedgerCommand({
  summary: "Print a skill's status: pass, none, drifted, warn, deny or tampered",
  defaultThreshold: "deny",
  operands: ["[DIR]"],
  options: { all: { description: "Check every discovered or managed skill" } },
  async run(context, { options, operands, settings }) {
    requireDirectoryOrAll(operands, options.all);
    if (options.all) {
      const { verifications, skipped } = await verifyAllSkills(context);
      const reports = verifications.map((result) => reportVerification(result, settings.language));
      return combineReports(reports, skipped, context.messages);
    }
    return context.runWithSkill(
      "check",
      operands[0],
      async (skill) =>
        reportVerification(await verifySkill(settings.paths, skill), settings.language),
    );
  },
});

export async function verifyAllSkills(
  context: LedgerContext,
): Promise<{ verifications: SkillVerification[]; skipped: SkippedDirectory[] }> {
  const { skills, skipped } = await context.listAllSkills();
  const verifications: SkillVerification[] = [];
  for (const skill of skills) verifications.push(await verifySkill(context.settings.paths, skill));
  return { verifications, skipped };
}

export function reportVerification(verification: SkillVerification, language: Language): Report {
  const { skill, status, record, reason, drift, isApprovedByProject } = verification;
  const isManaged = status !== "unmanaged";
  return {
    json: {
      ...getSkillFields(skill),
      ...getRecordFields(record),
      status: isManaged ? status : "none",
      managed: isManaged,
      approvedByProject: isApprovedByProject,
      reason,
      ...drift?.changes,
      ...getFindingFields(verification),
    },
    lines: [
      formatHeadline(status, skill, record),
      ...reason === undefined ? [] : [`  ${reason}`],
      ...isApprovedByProject ? [`  ${POLICY_MESSAGES[language].skillApproved}`] : [],
      ...formatChangeLines(drift?.changes, language),
      ...formatFindingLines(verification, language),
    ],
    statuses: [status],
  };
}
