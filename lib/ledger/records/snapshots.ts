import { createPrivateDirectory, ignoreNotFound } from "../../platform/files.ts";
import { hashFiles } from "../content/hash.ts";
import type { InventoryEntry } from "../content/inventory.ts";
import type { LedgerStore } from "./store.ts";

type KeptEntry = InventoryEntry & { sha256: string; size: number };

/** Returns true if `entry` is a file inside the skill. A link's outside target is never copied. */
export function isSnapshotted(entry: InventoryEntry): entry is KeptEntry {
  return entry.sha256 !== undefined && !entry.outside;
}

/** Returns the `entries` whose snapshot is missing or altered. */
export async function findDamagedSnapshots(
  store: LedgerStore,
  id: string,
  entries: readonly InventoryEntry[],
): Promise<KeptEntry[]> {
  const snapshottedEntries = entries.filter(isSnapshotted);
  const present = snapshottedEntries.filter(({ sha256, size }) => {
    const info = ignoreNotFound(() => Deno.lstatSync(store.getSnapshotPath(id, sha256)));
    return info?.isFile && info.size === size;
  });
  const hashes = await hashFiles(
    present.map(({ sha256, size }) => ({ path: store.getSnapshotPath(id, sha256), size })),
  );
  const intact = new Set(present.filter(({ sha256 }, index) => sha256 === hashes[index]));
  return snapshottedEntries.filter((entry) => !intact.has(entry));
}

/**
 * Copies the `entries` that have no intact snapshot. Versions share the snapshots of equal files.
 */
export async function saveSnapshot(
  store: LedgerStore,
  id: string,
  directory: string,
  entries: readonly InventoryEntry[],
): Promise<void> {
  createPrivateDirectory(store.getSnapshotPath(id));
  const missing = await findDamagedSnapshots(store, id, entries);
  // The writer holds the lock, so a fixed name is safe, and a leftover file is overwritten.
  const draft = store.getSnapshotPath(id, "draft");
  for (const { path, sha256, size } of missing) {
    ignoreNotFound(() => Deno.removeSync(draft));
    Deno.copyFileSync(`${directory}/${path}`, draft);
    if (Deno.build.os !== "windows") Deno.chmodSync(draft, 0o600);
    const [copied] = await hashFiles([{ path: draft, size }]);
    if (copied !== sha256) throw new Error("it changed while it was being copied");
    Deno.renameSync(draft, store.getSnapshotPath(id, sha256));
  }
}
