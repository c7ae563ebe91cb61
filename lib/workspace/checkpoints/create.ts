import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { basename, dirname, join } from "pathe";
import { ignoreNotFound, pathExists } from "../../platform/files.ts";
import { type Checkpoint, CHECKPOINT_VERSION, type CheckpointEntry } from "./manifest.ts";
import { pruneCheckpoints } from "./prune.ts";
import { type CheckpointStore, MEGABYTE, roundToBlocks } from "./store.ts";

/** Copying more entries could outlast the host's timeout. */
export const MAX_ENTRY_COUNT = 10_000;
/** Below this size, hashing in JavaScript is faster than a round trip to WebCrypto's thread. */
const MAX_SYNCHRONOUS_HASH_BYTES = 8192;
/** Copying yields to the event loop at this interval, so that a deadline can abort it. */
const ENTRIES_PER_YIELD = 500;
/** An upper estimate of an entry's JSON without its path. */
const ENTRY_OVERHEAD_BYTES = 200;

/** The paths exceed the limits of one checkpoint. */
export class CheckpointTooLargeError extends Error {}

export interface CheckpointRequest {
  project: string;
  /** Already redacted. */
  command: string;
  /** Absolute paths. A directory is copied with its contents, and a link is not followed. */
  targets: readonly { path: string; isDeleted?: boolean }[];
  /** A checkpoint that must not be deleted to make room. */
  pinnedId?: string;
  signal?: AbortSignal;
}

interface SourceEntry {
  path: string;
  isDeleted?: boolean;
  isParent?: boolean;
  info: Deno.FileInfo;
}

/** Copies `request.targets` into `store`. Returns undefined if they contain no file or link. */
export async function createCheckpoint(
  store: CheckpointStore,
  request: CheckpointRequest,
): Promise<Checkpoint | undefined> {
  const sources = listSourceEntries(store, request);
  if (sources.every(({ info }) => info.isDirectory)) return undefined;
  return await store.runExclusively(() => saveEntries(store, sources, request));
}

/** Like {@link createCheckpoint}, for a caller that holds the store's lock. */
export async function createCheckpointUnderLock(
  store: CheckpointStore,
  request: CheckpointRequest,
): Promise<Checkpoint | undefined> {
  const sources = listSourceEntries(store, request);
  return sources.length === 0 ? undefined : await saveEntries(store, sources, request);
}

export async function computeContentHash(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return bytesToHex(
    bytes.length <= MAX_SYNCHRONOUS_HASH_BYTES
      ? sha256(bytes)
      : new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)),
  );
}

/** Returns the permission bits of `info`. Windows reports none. */
export function getPermissionBits(info: Deno.FileInfo): number {
  return (info.mode ?? 0o755) & 0o7777;
}

/** Walks the targets without reading a file, so that exceeding a limit is detected quickly. */
function listSourceEntries(store: CheckpointStore, request: CheckpointRequest): SourceEntry[] {
  const { maxCheckpointBytes } = store.limits;
  // Restoring agent-sec's own state could bring back looser settings.
  const stateDirectory = ignoreNotFound(() => Deno.realPathSync(dirname(store.directory)));
  const entries = new Map<string, SourceEntry>();
  let byteCount = 0;

  function visitPath(path: string, isDeleted: boolean | undefined): void {
    if (entries.has(path) || (stateDirectory && `${path}/`.startsWith(`${stateDirectory}/`))) {
      return;
    }
    const info = ignoreNotFound(() => Deno.lstatSync(path));
    if (!info?.isFile && !info?.isDirectory && !info?.isSymlink) return;
    entries.set(path, { path, isDeleted, info });
    if (info.isFile) byteCount += info.size;
    if (entries.size > MAX_ENTRY_COUNT) {
      throw new CheckpointTooLargeError(`more than ${MAX_ENTRY_COUNT} files`);
    }
    if (byteCount > maxCheckpointBytes) {
      throw new CheckpointTooLargeError(`more than ${maxCheckpointBytes / MEGABYTE} MB`);
    }
    if (!info.isDirectory) return;
    // Not `join`, which would turn a backslash in the name into a separator.
    for (const { name } of Deno.readDirSync(path)) visitPath(`${path}/${name}`, isDeleted);
  }

  const realParents = new Map<string, string | undefined>();
  for (const { path, isDeleted } of request.targets) {
    const [, parent, name] = /^(.*\/)([^/]+)\/*$/s.exec(path) ??
      ["", dirname(path), basename(path)];
    if (!realParents.has(parent)) {
      realParents.set(parent, ignoreNotFound(() => Deno.realPathSync(parent)));
    }
    const realParent = realParents.get(parent);
    if (realParent === undefined) continue;
    visitPath(realParent === "/" ? join("/", name) : `${realParent}/${name}`, isDeleted);
  }
  // Their modes are needed to restore a private directory as a private one.
  for (const realParent of realParents.values()) {
    for (
      let path = realParent ?? "/";
      dirname(path) !== path && !entries.has(path);
      path = path.slice(0, path.lastIndexOf("/")) || "/"
    ) {
      entries.set(path, { path, isParent: true, info: Deno.lstatSync(path) });
    }
  }
  return [...entries.values()].sort((first, second) => first.path < second.path ? -1 : 1);
}

async function saveEntries(
  store: CheckpointStore,
  sources: SourceEntry[],
  { project, command, pinnedId, signal }: CheckpointRequest,
): Promise<Checkpoint> {
  const manifestBytes = sources.reduce(
    (sum, { path }) => sum + path.length + ENTRY_OVERHEAD_BYTES,
    0,
  );
  reserveSpace(
    store,
    sources.reduce(
      (sum, { info }) => sum + (info.isFile ? roundToBlocks(info.size) : 0),
      roundToBlocks(manifestBytes),
    ),
    pinnedId,
  );
  const entries: CheckpointEntry[] = [];
  for (const source of sources) {
    signal?.throwIfAborted();
    const entryCount = entries.push(await saveEntry(store, source));
    if (entryCount % ENTRIES_PER_YIELD === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  let id: string;
  do id = crypto.randomUUID().slice(0, 8); while (pathExists(store.getManifestPath(id)));
  const created = new Date().toISOString();
  const checkpoint: Checkpoint = {
    version: CHECKPOINT_VERSION,
    id,
    created,
    project,
    command,
    entries,
  };
  store.writeFile(store.getManifestPath(id), new TextEncoder().encode(JSON.stringify(checkpoint)));
  return checkpoint;
}

/** Counts `byteCount` before anything is written, so that the usage is an upper bound after a kill. */
function reserveSpace(store: CheckpointStore, byteCount: number, pinnedId?: string): void {
  let usage = store.readUsage();
  if (store.isPruningDue(usage) || usage!.byteCount + byteCount > store.limits.maxStoreBytes) {
    pruneCheckpoints(store, byteCount, pinnedId);
    usage = store.readUsage();
  }
  store.writeUsage({ ...usage!, byteCount: usage!.byteCount + byteCount });
}

async function saveEntry(
  store: CheckpointStore,
  { path, isDeleted, isParent, info }: SourceEntry,
): Promise<CheckpointEntry> {
  if (info.isSymlink) return { path, isDeleted, type: "link", target: Deno.readLinkSync(path) };
  const mode = getPermissionBits(info);
  if (info.isDirectory) return { path, isDeleted, type: isParent ? "parent" : "directory", mode };
  const bytes = Deno.readFileSync(path);
  const hash = await computeContentHash(bytes);
  store.writeObject(hash, bytes);
  return { path, isDeleted, type: "file", mode, size: bytes.length, sha256: hash };
}
