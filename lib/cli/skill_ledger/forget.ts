import { formatDisplayText } from "../../ledger/explanation.ts";
import { ignoreNotFound, withLock } from "../../platform/files.ts";
import { recordCommand } from "../record.ts";
import { defineLedgerCommand } from "./define.ts";
import { requireHistoryId } from "./ledger.ts";
import { getSkillFields } from "./output.ts";

export const forgetCommand = defineLedgerCommand({
  summary: "Delete a skill's records and snapshots, which makes it unmanaged",
  operands: ["DIR"],
  run(context, { operands, settings }) {
    const { store, redactText, messages } = context;
    return context.runWithSkill("forget", operands[0], async (skill) => {
      const id = requireHistoryId(skill);
      const owner = store.listIdentities().find((identity) => identity.id === id);
      // A copy resolves to the original's history, which must not be deleted through it.
      if (owner && !owner.locations.some((location) => skill.locations.includes(location))) {
        throw new Error(
          `it is checked against the history of ${owner.path}; name that directory to forget it`,
        );
      }
      await withLock(store.lockPath, () => {
        for (const path of [store.getHistoryDirectory(id), store.getHeadPath(id)]) {
          ignoreNotFound(() => Deno.removeSync(path, { recursive: true }));
        }
      });
      await recordCommand(settings, {
        category: "skill_ledger",
        subject: await formatDisplayText(skill.name, redactText),
        metadata: { command: "forget", status: "unmanaged" },
      });
      return {
        json: { command: "forget", status: "forgotten", ...getSkillFields(skill) },
        lines: [messages.forgotten(skill.path)],
      };
    });
  },
});
