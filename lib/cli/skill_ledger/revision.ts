import { createScan } from "../../core/scan.ts";
import { formatDisplayText } from "../../ledger/explanation.ts";
import { formatVersionId, listFindings } from "../../ledger/records/record.ts";
import type { LedgerWriter } from "../../ledger/records/writer.ts";
import type { Skill } from "../../ledger/resolve_skill.ts";
import type { Revision } from "../../ledger/revision.ts";
import { applyExceptions, getScanStatus } from "../../ledger/verification.ts";
import { recordCommand } from "../record.ts";
import type { LedgerContext } from "./ledger.ts";
import {
  formatFindingLines,
  formatHeadline,
  getFindingFields,
  getRecordFields,
  getSkillFields,
  type Report,
} from "./output.ts";

/** Reports a change to the ledger, and records it in the audit log. */
export async function reportRevision(
  { settings, redactText, messages }: LedgerContext,
  { keyCreated }: LedgerWriter,
  command: string,
  skill: Skill,
  { record, isChanged, isNewVersion, scannersRun, integrityError }: Revision,
): Promise<Report> {
  const filteredFindings = applyExceptions(settings.paths, skill, listFindings(record));
  const status = getScanStatus(record, filteredFindings.findings);
  if (isChanged) {
    await recordCommand(settings, {
      category: "skill_ledger",
      scan: createScan(filteredFindings.findings),
      suppressedFindings: filteredFindings.suppressedFindings,
      subject: await formatDisplayText(skill.name, redactText),
      metadata: {
        command,
        status,
        version: formatVersionId(record),
        ...record.decision && { decision: record.decision.action },
        ...integrityError && { damage: integrityError },
      },
    });
  }
  const warnings = integrityError === undefined
    ? []
    : [`  ${messages.chainRestarted(integrityError)}`];
  return {
    json: {
      status: isChanged ? "scanned" : "noop",
      ...getSkillFields(skill),
      ...getRecordFields(record),
      scanStatus: status,
      newVersion: isNewVersion,
      scannersRun,
      skippedScanners: record.scans.map(({ scanner }) => scanner).filter((name) =>
        !scannersRun.includes(name)
      ),
      keyCreated,
      ...getFindingFields(filteredFindings),
      recoveredFrom: integrityError,
    },
    statuses: [status],
    lines: [
      formatHeadline(status, skill, record),
      ...formatFindingLines(filteredFindings, settings.language),
      ...warnings,
    ],
  };
}
