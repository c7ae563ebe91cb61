import { auditSkill } from "../../ledger/audit.ts";
import { defineLedgerCommand } from "./define.ts";
import { requireHistoryId } from "./ledger.ts";
import { formatHeadline, getSkillFields } from "./output.ts";

export const auditCommand = defineLedgerCommand({
  summary: "Verify every signature and hash link of a skill's history",
  description: "Exits with 1 if one is invalid.",
  operands: ["DIR"],
  options: { "verify-snapshots": { description: "Also verify the snapshot of each version" } },
  run: (context, { options, operands }) =>
    context.runWithSkill("audit", operands[0], async (skill) => {
      const { versionCount, errors } = await auditSkill(
        context.store,
        requireHistoryId(skill),
        options["verify-snapshots"],
      );
      const isValid = errors.length === 0;
      return {
        json: { ...getSkillFields(skill), valid: isValid, versions_checked: versionCount, errors },
        lines: [
          formatHeadline(isValid ? "valid" : "invalid", skill),
          `  ${context.messages.versionsChecked(versionCount)}`,
          ...errors.map(({ error }) => `  ${error}`),
        ],
        isFailure: !isValid,
      };
    }),
});
