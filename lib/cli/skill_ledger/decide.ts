import { formatDisplayText } from "../../ledger/explanation.ts";
import { type Decision, DECISIONS } from "../../ledger/records/record.ts";
import type { LedgerWriter } from "../../ledger/records/writer.ts";
import type { Skill } from "../../ledger/resolve_skill.ts";
import { type Revision, scanSkill, setDecision } from "../../ledger/revision.ts";
import { rollBackSkill } from "../../ledger/rollback.ts";
import { verifySkill } from "../../ledger/verification.ts";
import { UsageError } from "../framework/command.ts";
import { parseChoice } from "../framework/values.ts";
import { defineLedgerCommand } from "./define.ts";
import { requireSkillFile } from "./ledger.ts";
import { reportRevision } from "./revision.ts";

const MAX_REASON_LENGTH = 500;

export const decideCommand = defineLedgerCommand({
  summary: "Allow, block or roll back a skill, or clear the decision",
  description: "allow covers the current content, always_allow all later content too. " +
    "rollback restores a signed version and backs up the files that it replaces.",
  operands: ["DIR"],
  options: {
    action: {
      choices: DECISIONS,
      description: "The decision to sign",
      parse: (text: string, name: string) => parseChoice(text.replace("-", "_"), name, DECISIONS),
    },
    version: {
      valueName: "V",
      description: "The version to roll back to. The default is the last good one",
    },
    reason: { valueName: "TEXT", description: "A note to store with the decision" },
    clear: { description: "Remove the current decision" },
  },
  async run(context, { options: { action, version, reason, clear }, operands, settings }) {
    if (clear === (action !== undefined)) throw new UsageError("give either --action or --clear");
    if (version !== undefined && action !== "rollback") {
      throw new Error(
        "--version requires --action rollback; other actions use the current content",
      );
    }
    const decision = action === undefined ? null : {
      action,
      reason: reason && await formatDisplayText(reason, context.redactText, MAX_REASON_LENGTH),
    };
    return context.runWithSkill(
      "decide on",
      operands[0],
      (skill) =>
        context.withWriter(async (writer) => {
          const revision = await applyDecision(writer, skill, decision, version);
          const { id, backup } = revision;
          const { json, lines } = await reportRevision(context, writer, "decide", skill, revision);
          const { status } = await verifySkill(settings.paths, { ...skill, historyId: id });
          return {
            json: {
              command: "decide",
              ...json,
              status: "decided",
              currentStatus: status,
              rollbackBackup: backup,
            },
            lines: backup ? [...lines, `  ${context.messages.backupLocation(backup)}`] : lines,
          };
        }),
    );
  },
});

function applyDecision(
  writer: LedgerWriter,
  skill: Skill,
  decision: Decision | null,
  version?: string,
): Promise<Revision & { backup?: string }> {
  if (decision === null || decision.action === "block") return setDecision(writer, skill, decision);
  if (decision.action === "rollback") {
    return rollBackSkill(writer, skill, { version, reason: decision.reason });
  }
  requireSkillFile(skill);
  return scanSkill(writer, skill, { decision });
}
