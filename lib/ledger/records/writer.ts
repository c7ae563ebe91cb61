import { pathExists, replacePrivateFile, withLock } from "../../platform/files.ts";
import { sha256 } from "../content/hash.ts";
import { getSignedBytes, type SignedRecord, type SkillHistory } from "./history.ts";
import { createKey, loadSigner, type Signer } from "./keys.ts";
import { LEDGER_FORMAT, serializeHead, type SkillRecord, type StoredRecord } from "./record.ts";
import type { LedgerStore } from "./store.ts";

export type RecordDraft = Omit<SkillRecord, "format" | "sequence" | "previous" | "updatedAt">;

/** Write access to the ledger. It exists only while the lock is held. */
export interface LedgerWriter {
  store: LedgerStore;
  signer: Signer;
  keyCreated: boolean;
}

export function withLedgerWriter<T>(
  store: LedgerStore,
  action: (writer: LedgerWriter) => Promise<T>,
  passphrase?: string,
): Promise<T> {
  return withLock(store.lockPath, async () => {
    const keyCreated = !pathExists(store.signingKeyPath);
    if (keyCreated) await createKey(store);
    return action({ store, keyCreated, signer: await loadSigner(store, passphrase) });
  });
}

/** Writes the head of `id` before any other file, so that an interrupted scan is not `tampered`. */
export function registerSkill({ store }: LedgerWriter, id: string, draft: RecordDraft): void {
  if (store.hasHistory(id)) return;
  replacePrivateFile(store.getHeadPath(id), serializeHead({ ...draft, sequence: 0, hash: null }));
}

/**
 * Signs and stores the next record. After an integrity error it starts a new chain and keeps the
 * old files.
 */
export async function appendRecord(
  { store, signer }: LedgerWriter,
  { id, latest, integrityError }: SkillHistory,
  { path, name, locations, version, createdAt, files, scans, decision }: RecordDraft,
): Promise<StoredRecord> {
  const record: SkillRecord = {
    format: LEDGER_FORMAT,
    path,
    name,
    locations,
    sequence: Math.max(store.listSequences(id)[0] ?? 0, store.readHead(id)?.sequence ?? 0) + 1,
    previous: integrityError === undefined ? latest?.hash ?? null : null,
    version,
    createdAt,
    updatedAt: new Date().toISOString(),
    files,
    scans,
    decision,
  };
  const signature = await signer.sign(getSignedBytes(record));
  const envelope: SignedRecord = { record, key: signer.fingerprint, signature };
  const text = `${JSON.stringify(envelope)}\n`;
  const stored = { ...record, hash: await sha256(text) };
  replacePrivateFile(store.getRecordPath(id, record.sequence), text);
  replacePrivateFile(store.getHeadPath(id), serializeHead(stored));
  return stored;
}
