import type { Paths } from "../../config/table.ts";
import { parseJsonObject } from "../../core/json.ts";
import { ignoreNotFound, pathExists, readBoundedTextFile } from "../../platform/files.ts";
import { type HistoryHead, serializeHead, type SkillIdentity } from "./record.ts";

const MAX_RECORD_BYTES = 64 * 1024 * 1024;
const MAX_SEQUENCE = 100_000_000;

/**
 * The paths and unverified reads of the ledger. A history id is the SHA-256 of a skill's real path.
 */
export class LedgerStore {
  readonly directory: string;

  constructor(readonly paths: Paths) {
    this.directory = `${paths.stateDirectory}/ledger`;
  }

  get lockPath(): string {
    return `${this.directory}/lock`;
  }

  get signingKeyPath(): string {
    return `${this.directory}/signing-key.json`;
  }

  getPublicKeyPath(fingerprint: string): string {
    return `${this.directory}/keys/${fingerprint}.pub`;
  }

  /** The head is stored apart from the records, so that the loss of either is detected. */
  getHeadPath(id: string): string {
    return `${this.directory}/managed/${id}.json`;
  }

  getHistoryDirectory(id: string): string {
    return `${this.directory}/skills/${id}`;
  }

  getRecordPath(id: string, sequence: number): string {
    return `${this.getHistoryDirectory(id)}/${String(sequence).padStart(6, "0")}.json`;
  }

  getSnapshotPath(id: string, sha256 = ""): string {
    return `${this.getHistoryDirectory(id)}/snapshots/${sha256}`;
  }

  get scanCacheDirectory(): string {
    return `${this.directory}/scan-cache`;
  }

  get backupDirectory(): string {
    return `${this.directory}/backups`;
  }

  hasHistory(id: string): boolean {
    return pathExists(this.getHeadPath(id)) || pathExists(this.getHistoryDirectory(id));
  }

  /** Returns the history ids of all managed skills. */
  listHistoryIds(): string[] {
    const names = ["managed", "skills"].flatMap((part) => listNames(`${this.directory}/${part}`));
    return [
      ...new Set(names.flatMap((name) => /^([\da-f]{64})(?:\.json)?$/.exec(name)?.[1] ?? [])),
    ];
  }

  /** Returns the sequence numbers of the record files of `id`, newest first. */
  listSequences(id: string): number[] {
    return listNames(this.getHistoryDirectory(id))
      .filter((name) => /^\d{6,9}\.json$/.test(name))
      .map((name) => parseInt(name))
      .sort((a, b) => b - a);
  }

  /** Returns the text at `path`, or undefined if the file is missing or unreadable. */
  readText(path: string): string | undefined {
    try {
      return readBoundedTextFile(path, MAX_RECORD_BYTES);
    } catch {
      return undefined;
    }
  }

  readHead(id: string): HistoryHead | undefined {
    const text = this.readText(this.getHeadPath(id)) ?? "null";
    const head = parseJsonObject(text) as HistoryHead | undefined;
    const isWellFormed = isIdentity(head) && Number.isInteger(head.sequence) &&
      (head.sequence === 0 ? head.hash === null : typeof head.hash === "string") &&
      head.sequence < MAX_SEQUENCE && serializeHead(head) === text;
    return isWellFormed ? head : undefined;
  }

  /**
   * Returns the unverified identities of the managed skills, only to select a history to verify.
   */
  listIdentities(): (SkillIdentity & { id: string })[] {
    return this.listHistoryIds().flatMap((id) => {
      const identity = this.#readIdentity(id);
      return identity ? [{ ...identity, id }] : [];
    });
  }

  #readIdentity(id: string): SkillIdentity | undefined {
    const head = this.readHead(id);
    if (head) return head;
    for (const sequence of this.listSequences(id)) {
      const record = parseJsonObject(this.readText(this.getRecordPath(id, sequence)) ?? "null")
        ?.record;
      if (isIdentity(record)) return record;
    }
  }
}

function listNames(directory: string): string[] {
  return ignoreNotFound(() => Array.from(Deno.readDirSync(directory), ({ name }) => name)) ?? [];
}

function isIdentity(value: unknown): value is SkillIdentity {
  const { path, name, locations } = (value ?? {}) as Partial<SkillIdentity>;
  return Array.isArray(locations) &&
    [path, name, ...locations].every((text) => typeof text === "string");
}
