import { ignoreNotFound, tryOrUndefined } from "../../platform/files.ts";
import { computeContentHash, createCheckpointUnderLock, getPermissionBits } from "./create.ts";
import type { Checkpoint, CheckpointEntry } from "./manifest.ts";
import type { CheckpointStore } from "./store.ts";

export interface RestoreResult {
  /** The entries that differed from the workspace. */
  restoredEntries: CheckpointEntry[];
  /** The checkpoint of what they replaced, if they replaced anything. */
  backup?: Checkpoint;
}

interface Change {
  entry: CheckpointEntry;
  /** What is at the entry's path now. */
  current?: Deno.FileInfo;
}

/**
 * Restores the entries of `checkpoint` that differ from the workspace, and leaves other files in
 * place. Nothing changes unless every copy is intact and all that is replaced has been saved.
 */
export function restoreCheckpoint(
  store: CheckpointStore,
  checkpoint: Checkpoint,
): Promise<RestoreResult> {
  return store.runExclusively(async () => {
    const changes = await listChanges(checkpoint.entries);
    for (const { entry } of changes) await verifyObject(store, entry);
    const backup = await createCheckpointUnderLock(store, {
      project: checkpoint.project,
      command: `agent-sec undo ${checkpoint.id}`,
      targets: changes.filter(({ current }) => current).map(({ entry: { path } }) => ({ path })),
      pinnedId: checkpoint.id,
    });
    for (const change of changes) applyChange(store, change);
    // Last and deepest first, because a directory's mode may forbid writing to it.
    for (const { entry } of changes.toReversed()) {
      if (entry.type === "directory" || entry.type === "parent") setMode(entry.path, entry.mode);
    }
    return { restoredEntries: changes.map(({ entry }) => entry), backup };
  });
}

async function listChanges(entries: readonly CheckpointEntry[]): Promise<Change[]> {
  const changes: Change[] = [];
  /** Whether each examined directory exists, and is not about to be created. */
  const existenceByDirectory = new Map<string, boolean>();

  function directoryExists(path: string): boolean {
    if (!path.includes("/")) return true;
    if (!existenceByDirectory.has(path)) {
      const info = getCurrentInfo(path);
      // Following a link that was put there later would write to another location.
      if (info && !info.isDirectory) throw new Error(`${path} is no longer a directory`);
      existenceByDirectory.set(path, info !== undefined);
    }
    return existenceByDirectory.get(path)!;
  }

  function getCurrentInfo(path: string): Deno.FileInfo | undefined {
    if (!directoryExists(getParentPath(path))) return undefined;
    return ignoreNotFound(() => Deno.lstatSync(path));
  }

  for (const entry of entries) {
    if (entry.type === "parent") {
      if (!directoryExists(entry.path)) changes.push({ entry });
      continue;
    }
    const current = getCurrentInfo(entry.path);
    const isUnchanged = current !== undefined && await matchesEntry(entry, current);
    if (entry.type === "directory") existenceByDirectory.set(entry.path, isUnchanged);
    if (!isUnchanged) changes.push({ entry, current });
  }
  return changes;
}

async function matchesEntry(entry: CheckpointEntry, info: Deno.FileInfo): Promise<boolean> {
  if (entry.type === "directory" || entry.type === "parent") return info.isDirectory;
  if (entry.type === "link") {
    return info.isSymlink && Deno.readLinkSync(entry.path) === entry.target;
  }
  return info.isFile && info.size === entry.size && getPermissionBits(info) === entry.mode &&
    await computeContentHash(Deno.readFileSync(entry.path)) === entry.sha256;
}

async function verifyObject(store: CheckpointStore, entry: CheckpointEntry): Promise<void> {
  if (entry.type !== "file") return;
  const bytes = ignoreNotFound(() => Deno.readFileSync(store.getObjectPath(entry.sha256)));
  if (bytes === undefined || await computeContentHash(bytes) !== entry.sha256) {
    throw new Error(`the stored copy of ${entry.path} is missing or damaged`);
  }
}

function applyChange(store: CheckpointStore, { entry, current }: Change): void {
  const parentPath = getParentPath(entry.path);
  if (entry.type === "directory" || entry.type === "parent") {
    if (current) Deno.removeSync(entry.path);
    return Deno.mkdirSync(entry.path, { mode: 0o700 });
  }
  // Renaming replaces a file or link atomically, and never writes through a link.
  const temporaryPath = `${parentPath}/.agent-sec-${crypto.randomUUID()}.tmp`;
  try {
    if (entry.type === "link") Deno.symlinkSync(entry.target, temporaryPath);
    else {
      Deno.copyFileSync(store.getObjectPath(entry.sha256), temporaryPath);
      setMode(temporaryPath, entry.mode);
    }
    if (current?.isDirectory) Deno.removeSync(entry.path, { recursive: true });
    Deno.renameSync(temporaryPath, entry.path);
  } catch (error) {
    tryOrUndefined(() => Deno.removeSync(temporaryPath));
    throw error;
  }
}

function getParentPath(path: string): string {
  return path.slice(0, path.lastIndexOf("/"));
}

function setMode(path: string, mode: number): void {
  if (Deno.build.os !== "windows") Deno.chmodSync(path, mode);
}
