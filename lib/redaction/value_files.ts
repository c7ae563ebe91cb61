import type { Paths } from "../config/table.ts";
import { parseJsonObject } from "../core/json.ts";
import {
  appendPrivateFile,
  getFileStamp,
  ignoreNotFound,
  tryOrUndefined,
} from "../platform/files.ts";
import { createNameUuid } from "../text/name_uuid.ts";

// Each agent session has two append-only JSON Lines files, which hold digests and never values.
// They outlive other session state, because a conversation with placeholders can be resumed later.

const FORMAT_VERSION = 1;
const RETENTION_MS = 90 * 24 * 60 * 60 * 1000;
/** About 150,000 placeholders, or 30,000 known values. */
const MAX_FILE_BYTES = 16 * 1024 * 1024;
const MAX_CACHED_FILES = 8;

type FileKind = "known" | "issued";

export function getValueDirectory(paths: Pick<Paths, "stateDirectory">): string {
  return `${paths.stateDirectory}/placeholders`;
}

export function getValueFilePath(
  directory: string,
  sessionId: string | undefined,
  kind: FileKind,
): string {
  return `${directory}/${createNameUuid(sessionId ?? "no session")}.${kind}.jsonl`;
}

/** Returns the files of all sessions, the most recently changed first. */
export function listValueFiles(directory: string, kind: FileKind): { path: string; age: number }[] {
  return (tryOrUndefined(() => [...Deno.readDirSync(directory)]) ?? [])
    .filter(({ name }) => name.endsWith(`.${kind}.jsonl`))
    .map(({ name }) => `${directory}/${name}`)
    .map((path) => ({
      path,
      age: Date.now() - Number(tryOrUndefined(() => Deno.statSync(path).mtime) ?? 0),
    }))
    .sort((first, second) => first.age - second.age);
}

export function removeExpiredValueFiles(directory: string): void {
  for (
    const { path, age } of [
      ...listValueFiles(directory, "known"),
      ...listValueFiles(directory, "issued"),
    ]
  ) {
    if (age > RETENTION_MS) ignoreNotFound(() => Deno.removeSync(path));
  }
}

/** Appends `records` in one write. Throws if that fails or the file is full. */
export function appendRecords(path: string, records: readonly object[]): void {
  if (records.length === 0) return;
  if ((ignoreNotFound(() => Deno.statSync(path).size) ?? 0) > MAX_FILE_BYTES) {
    throw new Error(`${path} is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB`);
  }
  // The leading line break ends a line that a killed writer left open.
  const lines = records.map((record) => `\n${JSON.stringify({ v: FORMAT_VERSION, ...record })}`);
  appendPrivateFile(path, lines.join(""));
}

export function parseRecords<Record>(text: string): Record[] {
  return text.split("\n").map(parseJsonObject).filter((record) =>
    record?.v === FORMAT_VERSION
  ) as Record[];
}

/** Holds what was built from the records of the most recently used files, until a file changes. */
export class RecordCache<Record, Result> {
  readonly #entries = new Map<string, { stamp: string; result: Result }>();

  /** Returns undefined if `path` cannot be read. */
  getResult(path: string, build: (records: Record[]) => Result): Result | undefined {
    const stamp = getFileStamp(path);
    if (stamp === undefined) return undefined;
    let entry = this.#entries.get(path);
    if (entry?.stamp !== stamp) {
      const result = tryOrUndefined(() => build(parseRecords(Deno.readTextFileSync(path))));
      if (result === undefined) return undefined;
      entry = { stamp, result };
    }
    this.#entries.delete(path);
    this.#entries.set(path, entry);
    if (this.#entries.size > MAX_CACHED_FILES) {
      this.#entries.delete(this.#entries.keys().next().value!);
    }
    return entry.result;
  }
}
