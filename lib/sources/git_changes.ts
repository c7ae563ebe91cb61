import { MAX_INPUT_BYTES } from "../core/limits.ts";
import type { GitRepository } from "../workspace/git.ts";
import { createSkippedDocument, type Document, type SkipReason } from "./document.ts";

/** One added or modified path in git's raw diff format. */
export interface GitChange {
  path: string;
  mode: string;
  objectId: string;
  /** The blob that the change replaces. Absent for a new file. */
  previousObjectId?: string;
}

/** Git knows the empty tree of each hash algorithm without storing it. */
const EMPTY_TREES: Record<string, string> = {
  sha1: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  sha256: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};
const SKIP_REASONS_BY_MODE: Record<string, SkipReason> = { 120000: "link", 160000: "submodule" };
const RAW_RECORD = /:\d+ (\d+) ([\da-f]+) ([\da-f]+) [A-Z]\d*$/;
/** The options that make `diff-index` and `log` print what `parseChanges` reads. */
export const RAW_DIFF_OPTIONS = ["--raw", "-z", "--no-abbrev", "--no-renames", "--diff-filter=AMT"];
export const GIT_LIMITS = { timeoutMs: 120_000, maxOutputBytes: 2 * MAX_INPUT_BYTES };
const MAX_BATCH_BYTES = 8 * 1024 * 1024;
const NEWLINE = 0x0a;

/** Parses the `records` of a raw diff, in which a path follows each status record. */
export function parseChanges(records: readonly string[]): GitChange[] {
  const changes: GitChange[] = [];
  for (let index = 0; index < records.length; index++) {
    const [, mode, previousId, objectId] = RAW_RECORD.exec(records[index]) ?? [];
    if (mode === undefined) continue;
    const previousObjectId = /^0+$/.test(previousId) ? undefined : previousId;
    changes.push({ path: records[++index], mode, objectId, previousObjectId });
  }
  return changes;
}

/** Returns the files under `pathspecs` whose content in the index differs from `HEAD`. */
export async function listStagedChanges(
  git: GitRepository,
  pathspecs: readonly string[] = [],
): Promise<GitChange[]> {
  const compareWith = (tree: string) =>
    git.readRecords(
      ["diff-index", "--cached", ...RAW_DIFF_OPTIONS, tree, "--", ...pathspecs],
      GIT_LIMITS,
    );
  let records = await compareWith("HEAD");
  if (records === undefined) {
    // Before the first commit, `HEAD` names nothing.
    const format = await git.readText(["rev-parse", "--show-object-format"]);
    if (format !== undefined) records = await compareWith(EMPTY_TREES[format.trim()]);
  }
  if (records === undefined) throw new Error("git could not read the index");
  return parseChanges(records);
}

/** Returns a document for each of `changes`. Read in order, they need one git run for each batch. */
export async function createBlobDocuments(
  git: GitRepository,
  changes: readonly Pick<GitChange, "path" | "mode" | "objectId">[],
): Promise<Document[]> {
  const { root } = git;
  const sizes = await readObjectSizes(git, changes.map(({ objectId }) => objectId));
  let batch: { objectIds: string[]; byteCount: number } = { objectIds: [], byteCount: 0 };
  let loaded: { batch: typeof batch; blobs?: Uint8Array[] } | undefined;
  return changes.map(({ path, mode, objectId }, index) => {
    const size = sizes[index];
    const reason = SKIP_REASONS_BY_MODE[mode] ??
      (Number.isNaN(size) ? "unreadable" : size > MAX_INPUT_BYTES ? "too-large" : undefined);
    if (reason !== undefined) return createSkippedDocument(root, path, reason);
    if (batch.byteCount > MAX_BATCH_BYTES) batch = { objectIds: [], byteCount: 0 };
    const currentBatch = batch;
    const blobIndex = batch.objectIds.push(objectId) - 1;
    batch.byteCount += size;
    async function readBytes(): Promise<Uint8Array | SkipReason> {
      if (loaded?.batch !== currentBatch) {
        loaded = { batch: currentBatch, blobs: await readBlobs(git, currentBatch.objectIds) };
      }
      return loaded.blobs?.[blobIndex] ?? "unreadable";
    }
    return { root, path, isPublished: true, isExecutable: mode === "100755", readBytes };
  });
}

/** Returns the size of each object, or NaN for a missing one. */
async function readObjectSizes(git: GitRepository, objectIds: string[]): Promise<number[]> {
  if (objectIds.length === 0) return [];
  const options = { ...GIT_LIMITS, input: `${objectIds.join("\n")}\n` };
  const sizes = await git.readText(["cat-file", "--batch-check=%(objectsize)"], options);
  if (sizes === undefined) throw new Error("git could not read the objects");
  return sizes.trimEnd().split("\n").map(Number);
}

async function readBlobs(
  git: GitRepository,
  objectIds: string[],
): Promise<Uint8Array[] | undefined> {
  const options = { ...GIT_LIMITS, input: `${objectIds.join("\n")}\n` };
  const output = await git.readBytes(["cat-file", "--batch=%(objectsize)"], options);
  let offset = 0;
  return output && objectIds.map(() => {
    const start = output.indexOf(NEWLINE, offset) + 1;
    const end = start + Number(String.fromCharCode(...output.subarray(offset, start)));
    offset = end + 1;
    return output.subarray(start, end);
  });
}
