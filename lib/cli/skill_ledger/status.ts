import { getKeyInfo } from "../../ledger/records/keys.ts";
import { SKILL_STATUSES, type SkillVerification } from "../../ledger/verification.ts";
import { verifyAllSkills } from "./check.ts";
import { defineLedgerCommand, getStatusVerdict } from "./define.ts";
import type { LedgerContext } from "./ledger.ts";
import { formatHeadline, type Report } from "./output.ts";

export const statusCommand = defineLedgerCommand({
  summary: "Summarize the signing key and all skills",
  defaultThreshold: "never",
  run: reportStatus,
});

async function reportStatus(context: LedgerContext): Promise<Report> {
  const { settings, store, messages } = context;
  const key = getKeyInfo(store);
  const { verifications, skipped } = await verifyAllSkills(context);
  const counts = [...SKILL_STATUSES, "unmanaged"].map((name) =>
    [name, verifications.filter(({ status }) => status === name).length] as const
  );
  const summary =
    counts.filter(([, count]) => count > 0).map(([name, count]) => `${name} ${count}`).join(", ") ||
    "0";
  const mode = settings.values["skillLedger.mode"];
  const unmanaged = settings.values["skillLedger.unmanaged"];
  const enabled = settings.values["skillLedger.enabled"];
  return {
    json: {
      command: "status",
      keys: { initialized: key !== undefined, ...key },
      config: {
        configPath: settings.paths.userConfig,
        ledgerPath: store.directory,
        enabled,
        mode,
        unmanaged,
      },
      skills: {
        discovered: verifications.length,
        breakdown: Object.fromEntries(counts),
        health: getHealth(verifications),
        skipped,
      },
    },
    statuses: verifications.map(({ status }) => status),
    lines: [
      messages.keyStatus(key?.fingerprint),
      enabled ? messages.modeStatus(mode, unmanaged) : messages.hookDisabled,
      messages.skillCounts(summary),
      ...verifications.filter(({ status }) => status !== "pass").map(({ status, skill, record }) =>
        formatHeadline(status, skill, record)
      ),
    ],
  };
}

function getHealth(verifications: SkillVerification[]): string {
  if (verifications.length === 0) return "empty";
  if (verifications.some(({ status }) => getStatusVerdict(status) === "deny")) return "critical";
  return verifications.every(({ status }) => status === "pass") ? "healthy" : "attention";
}
