import { readHistory, readRecord } from "./records/history.ts";
import { formatVersionId, type StoredRecord } from "./records/record.ts";
import { findDamagedSnapshots } from "./records/snapshots.ts";
import type { LedgerStore } from "./records/store.ts";

interface HistoryAudit {
  versionCount: number;
  errors: { versionId: string | null; error: string }[];
}

/** Verifies every record of the history `id`, including those of earlier chains. */
export async function auditSkill(
  store: LedgerStore,
  id: string,
  verifySnapshots: boolean,
): Promise<HistoryAudit> {
  const errors = new Map<string, string | null>();
  const versions = new Set<number>();
  let previousRecord: StoredRecord | undefined;
  let expectedSequence = 1;
  for (const sequence of store.listSequences(id).toReversed()) {
    if (sequence > expectedSequence) errors.set(`record ${expectedSequence} is missing`, null);
    expectedSequence = sequence + 1;
    const record = await readRecord(store, id, sequence);
    if (typeof record === "string") {
      errors.set(`record ${sequence} ${record}`, null);
      continue;
    }
    const version = formatVersionId(record);
    if (previousRecord?.sequence === sequence - 1 && record.previous !== previousRecord.hash) {
      errors.set(`record ${sequence} is not chained to the one before`, version);
    }
    previousRecord = record;
    if (versions.has(record.version)) continue;
    versions.add(record.version);
    if (verifySnapshots && (await findDamagedSnapshots(store, id, record.files)).length > 0) {
      errors.set(`the snapshot of ${version} is missing or damaged`, version);
    }
  }
  const { integrityError: damage } = await readHistory(store, id);
  if (damage !== undefined) errors.set(damage, null);
  return {
    versionCount: versions.size,
    errors: [...errors].map(([error, versionId]) => ({ versionId, error })),
  };
}
