import type { Paths } from "../config/table.ts";
import { getErrorMessage } from "../core/errors.ts";
import { getVerdict, type Verdict } from "../core/scan.ts";
import { loadExceptions } from "../policy/exceptions.ts";
import {
  compareEntries,
  createInventory,
  type InventoryChanges,
  type InventoryEntry,
  isUnchanged,
} from "./content/inventory.ts";
import { isSkillApproved } from "./project_approval.ts";
import { readHistory } from "./records/history.ts";
import { listFindings, type SkillFinding, type StoredRecord } from "./records/record.ts";
import { findDamagedSnapshots } from "./records/snapshots.ts";
import { LedgerStore } from "./records/store.ts";
import type { Skill } from "./resolve_skill.ts";

export const SKILL_STATUSES = ["pass", "none", "drifted", "warn", "deny", "tampered"] as const;
export type SkillStatus = (typeof SKILL_STATUSES)[number];

export interface FilteredFindings {
  findings: SkillFinding[];
  /** Findings that an unexpired exception covers. They do not affect the status. */
  suppressedFindings: (SkillFinding & { exception: string })[];
}

/** The result of comparing a skill's current files with its history. */
export interface SkillVerification extends FilteredFindings {
  skill: Skill;
  status: SkillStatus | "unmanaged";
  /** The newest authentic record. */
  record?: StoredRecord;
  /** The cause of `tampered`, or the error that prevented the inventory of a `drifted` skill. */
  reason?: string;
  drift?: { changes: InventoryChanges; files: InventoryEntry[] };
  /** True if the skill loads only because the project's trusted config lists its digest. */
  isApprovedByProject?: true;
}

/** The `reasonCode` values of agent-sec-cli, which say why a skill does or does not load. */
type ReasonCode =
  | "unmanaged_skill_root"
  | "normal"
  | `user_${"allow" | "always_allow" | "block" | "rollback"}`
  | "root_drift"
  | "tampered"
  | "latest_risk_pending_decision";

/** The project's approval does not override a block or damaged records. */
const APPROVABLE_REASONS: ReasonCode[] = [
  "unmanaged_skill_root",
  "root_drift",
  "latest_risk_pending_decision",
];

export async function verifySkill(paths: Paths, skill: Skill): Promise<SkillVerification> {
  const verification = await compareWithHistory(paths, skill);
  const isApproved = APPROVABLE_REASONS.includes(getReasonCode(verification)) &&
    await isSkillApproved(paths, skill.path);
  return isApproved ? { ...verification, isApprovedByProject: true } : verification;
}

async function compareWithHistory(paths: Paths, skill: Skill): Promise<SkillVerification> {
  const baseResult = { skill, findings: [], suppressedFindings: [] };
  if (skill.historyId === undefined) return { ...baseResult, status: "unmanaged" };
  const store = new LedgerStore(paths);
  let record: StoredRecord | undefined;
  try {
    const { latest, integrityError: damage } = await readHistory(store, skill.historyId);
    record = latest;
    if (damage !== undefined) return { ...baseResult, record, status: "tampered", reason: damage };
    if (record === undefined) return { ...baseResult, status: "none" };
    const drift = await findDrift(skill, record);
    if (drift) return { ...baseResult, record, status: "drifted", ...drift };
    if ((await findDamagedSnapshots(store, skill.historyId, record.files)).length > 0) {
      return {
        ...baseResult,
        record,
        status: "tampered",
        reason: "its snapshot is missing or damaged",
      };
    }
  } catch (error) {
    const reason = `its records cannot be read: ${getErrorMessage(error)}`;
    return { ...baseResult, record, status: "tampered", reason };
  }
  const filteredFindings = applyExceptions(paths, skill, listFindings(record));
  return {
    skill,
    record,
    status: getScanStatus(record, filteredFindings.findings),
    ...filteredFindings,
  };
}

/** Returns the verdict of `findings`, or `none` if `record` has no scan. */
export function getScanStatus(
  record: StoredRecord,
  findings: SkillFinding[] = listFindings(record),
): Verdict | "none" {
  return record.scans.length === 0 ? "none" : getVerdict(findings);
}

export function getReasonCode(
  { status, record, isApprovedByProject }: SkillVerification,
): ReasonCode {
  const action = record?.decision?.action;
  if (isApprovedByProject) return "user_allow";
  if (status === "unmanaged") return "unmanaged_skill_root";
  if (action === "block") return "user_block";
  if (status === "tampered") return "tampered";
  if (action === "always_allow") return "user_always_allow";
  if (status === "drifted") return "root_drift";
  if (action !== undefined) return `user_${action}`;
  return status === "pass" || status === "warn" ? "normal" : "latest_risk_pending_decision";
}

/** Applies the exceptions at verification time, not when signing, so that they can expire. */
export function applyExceptions(
  paths: Paths,
  skill: Pick<Skill, "path">,
  allFindings: SkillFinding[],
): FilteredFindings {
  const filteredFindings: FilteredFindings = { findings: [], suppressedFindings: [] };
  if (allFindings.length === 0) return filteredFindings;
  const exceptions = loadExceptions(paths);
  for (const finding of allFindings) {
    const exception = exceptions.find(finding.rule, { skill: skill.path });
    if (exception === undefined) filteredFindings.findings.push(finding);
    else filteredFindings.suppressedFindings.push({ ...finding, exception });
  }
  return filteredFindings;
}

async function findDrift(
  skill: Skill,
  record: StoredRecord,
): Promise<Pick<SkillVerification, "drift" | "reason"> | undefined> {
  try {
    const files = await createInventory(skill.path);
    const changes = compareEntries(record.files, files);
    return isUnchanged(changes) ? undefined : { drift: { changes, files } };
  } catch (error) {
    // It was readable and within the limits when it was signed, so it has changed.
    return { reason: getErrorMessage(error) };
  }
}
