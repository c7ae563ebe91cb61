import type { Finding } from "../../core/scan.ts";
import type { InventoryEntry } from "../content/inventory.ts";

export const LEDGER_FORMAT = 1;

export const DECISIONS = ["allow", "always_allow", "block", "rollback"] as const;

export interface Decision {
  action: (typeof DECISIONS)[number];
  reason?: string;
  /** The version that a rollback restored. */
  targetVersionId?: string;
}

export type SkillFinding = Finding & { file?: string; line?: number };

/**
 * The fields that identify a managed skill. The head has them too, in case the records are lost.
 */
export interface SkillIdentity {
  /** The real path of the skill's directory. */
  path: string;
  name: string;
  /** Every path at which the skill was found, including links. */
  locations: string[];
}

/**
 * The complete state of a skill at one time. Its signature covers the field names, so they cannot
 * be renamed.
 */
export interface SkillRecord extends SkillIdentity {
  format: typeof LEDGER_FORMAT;
  /** The 1-based index of this record. */
  sequence: number;
  /** The SHA-256 of the record file before this one. Null starts a chain. */
  previous: string | null;
  /** The 1-based index of the content. Records of identical files share it. */
  version: number;
  createdAt: string;
  updatedAt: string;
  files: InventoryEntry[];
  /**
   * One result for each scanner. `agentSec` is the release that ran it; a later one scans again.
   */
  scans: { scanner: string; agentSec: string; findings: SkillFinding[] }[];
  decision: Decision | null;
}

/** A record with the SHA-256 of its file. */
export type StoredRecord = SkillRecord & { hash: string };

/** Marks a skill as managed, and names a record that must exist. Sequence 0 means none yet. */
export interface HistoryHead extends SkillIdentity {
  format: typeof LEDGER_FORMAT;
  sequence: number;
  hash: string | null;
}

export function serializeHead(
  { path, name, locations, sequence, hash }: Omit<HistoryHead, "format">,
): string {
  const head: HistoryHead = { format: LEDGER_FORMAT, path, name, locations, sequence, hash };
  return JSON.stringify(head);
}

export function formatVersionId({ version }: Pick<SkillRecord, "version">): string {
  return `v${String(version).padStart(6, "0")}`;
}

export function listFindings(record: SkillRecord | undefined): SkillFinding[] {
  return record?.scans.flatMap((scan) => scan.findings) ?? [];
}
