import { hexToBytes } from "@noble/hashes/utils.js";
import { isObject, parseJsonObject } from "../../core/json.ts";
import { sha256 } from "../content/hash.ts";
import {
  type HistoryHead,
  LEDGER_FORMAT,
  serializeHead,
  type SkillRecord,
  type StoredRecord,
} from "./record.ts";
import type { LedgerStore } from "./store.ts";

/** The content of a record file. The signature covers `record` as compact JSON. */
export interface SignedRecord {
  record: SkillRecord;
  /** The fingerprint of the signing key. */
  key: string;
  signature: string;
}

export interface SkillHistory {
  id: string;
  /** The newest authentic record. */
  latest?: StoredRecord;
  /** Describes the first verification failure, if any. */
  integrityError?: string;
}

/** Reads the newest authentic record of the history `id`, and verifies its chain and head. */
export async function readHistory(store: LedgerStore, id: string): Promise<SkillHistory> {
  // Writers replace the head last. Reading it first needs no lock, because it can only lag.
  const head = store.readHead(id);
  const sequences = store.listSequences(id);
  let latest: StoredRecord | undefined;
  let integrityError: string | undefined;
  for (const sequence of sequences) {
    const result = await readRecord(store, id, sequence);
    if (typeof result !== "string") {
      latest = result;
      break;
    }
    integrityError ??= `record ${sequence} ${result}`;
  }
  if (head === undefined) {
    integrityError ??= "its entry in the list of managed skills is missing or damaged";
  } else if (head.sequence > (sequences[0] ?? 0)) {
    integrityError ??= `record ${head.sequence} is missing`;
  } else if (latest) integrityError ??= await findChainError(store, id, latest, head);
  return { id, latest, integrityError };
}

/** Returns the verified record `sequence`, or a string that describes why it is invalid. */
export async function readRecord(
  store: LedgerStore,
  id: string,
  sequence: number,
): Promise<StoredRecord | string> {
  const text = store.readText(store.getRecordPath(id, sequence));
  if (text === undefined) return "is missing";
  const envelope = parseJsonObject(text);
  if (!isObject(envelope?.record)) return "is damaged";
  const { record, key, signature } = envelope as unknown as SignedRecord;
  if (record.format !== LEDGER_FORMAT) return "has a format that this agent-sec cannot read";
  const publicKey = isHex(key, 32)
    ? store.readText(store.getPublicKeyPath(key))?.trim()
    : undefined;
  if (!isHex(publicKey, 32)) return "is signed by an unknown key";
  if (!isHex(signature, 64) || !await verifySignature(publicKey, signature, record)) {
    return "does not match its signature";
  }
  const [hash, owner] = await Promise.all([sha256(text), sha256(record.path)]);
  return owner === id && record.sequence === sequence ? { ...record, hash } : "belongs elsewhere";
}

/** Returns the records of the history `id` that have a valid signature, newest first. */
export async function listAuthenticRecords(
  store: LedgerStore,
  id: string,
): Promise<StoredRecord[]> {
  const results = await Promise.all(
    store.listSequences(id).map((sequence) => readRecord(store, id, sequence)),
  );
  return results.filter((result) => typeof result !== "string");
}

export function getSignedBytes(record: SkillRecord): BufferSource {
  return new TextEncoder().encode(JSON.stringify(record));
}

/**
 * Verifies the hash chain back from `latest`, whose signature thereby covers each earlier record.
 */
async function findChainError(
  store: LedgerStore,
  id: string,
  latest: StoredRecord,
  head: HistoryHead,
): Promise<string | undefined> {
  for (let record = latest;;) {
    if (record.sequence === head.sequence && serializeHead(head) !== serializeHead(record)) {
      return `record ${head.sequence} does not match its entry in the list of managed skills`;
    }
    if (record.previous === null) return undefined;
    const sequence = record.sequence - 1;
    const text = store.readText(store.getRecordPath(id, sequence));
    if (text === undefined) return `record ${sequence} is missing`;
    if (await sha256(text) !== record.previous) return `record ${sequence} was altered`;
    record = { ...(JSON.parse(text) as SignedRecord).record, hash: record.previous };
  }
}

function isHex(value: unknown, bytes: number): value is string {
  return typeof value === "string" && value.length === bytes * 2 && /^[\da-f]+$/.test(value);
}

async function verifySignature(
  publicKey: string,
  signature: string,
  record: SkillRecord,
): Promise<boolean> {
  try {
    const key = await crypto.subtle.importKey("raw", hexToBytes(publicKey), "Ed25519", false, [
      "verify",
    ]);
    return await crypto.subtle.verify(
      "Ed25519",
      key,
      hexToBytes(signature),
      getSignedBytes(record),
    );
  } catch {
    // `publicKey` is not a valid key, or `record` is nested too deeply to serialize.
    return false;
  }
}
