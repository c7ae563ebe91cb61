import { ignoreNotFound } from "../../platform/files.ts";
import { listCheckpoints } from "./read.ts";
import { type CheckpointStore, roundToBlocks } from "./store.ts";

/** A full store is pruned to this fraction of its limit, so that pruning is infrequent. */
const TARGET_FILL_RATIO = 0.9;

/**
 * Deletes the expired checkpoints, the oldest ones that leave no room for `reservedBytes`, and the
 * objects that no remaining manifest names. The caller holds the store's lock.
 *
 * @param pinnedId A checkpoint to keep in any case.
 */
export function pruneCheckpoints(
  store: CheckpointStore,
  reservedBytes = 0,
  pinnedId?: string,
): void {
  const { maxStoreBytes, retentionMs, mayDelete } = store.limits;
  const { checkpoints, unreadableIds } = listCheckpoints(store);
  const oldestTime = Date.now() - retentionMs;
  const budget = maxStoreBytes * TARGET_FILL_RATIO - reservedBytes;
  const referencedHashes = new Set<string>();
  let keptBytes = 0;
  let isFull = false;
  for (const [index, { id, created, entries }] of checkpoints.entries()) {
    const newSizes = new Map(
      entries.flatMap((entry) =>
        entry.type === "file" && !referencedHashes.has(entry.sha256)
          ? [[entry.sha256, entry.size]]
          : []
      ),
    );
    const byteCount = [Deno.statSync(store.getManifestPath(id)).size, ...newSizes.values()]
      .reduce((sum, size) => sum + roundToBlocks(size), 0);
    // The newest checkpoint may use the margin.
    isFull ||= keptBytes + byteCount > (index === 0 ? maxStoreBytes - reservedBytes : budget);
    if (mayDelete && id !== pinnedId && (isFull || Date.parse(created) < oldestTime)) {
      Deno.removeSync(store.getManifestPath(id));
      continue;
    }
    keptBytes += byteCount;
    for (const sha256 of newSizes.keys()) referencedHashes.add(sha256);
  }

  // An unreadable manifest may be of a later version, so its objects stay until it expires.
  const keptUnreadableIds = unreadableIds.filter((id) => {
    const path = store.getManifestPath(id);
    if (!mayDelete || Number(Deno.statSync(path).mtime) >= oldestTime) return true;
    Deno.removeSync(path);
    return false;
  });
  for (const sha256 of store.listObjectHashes()) {
    if (referencedHashes.has(sha256)) continue;
    const path = store.getObjectPath(sha256);
    if (keptUnreadableIds.length === 0) ignoreNotFound(() => Deno.removeSync(path));
    else keptBytes += roundToBlocks(Deno.statSync(path).size);
  }
  store.writeUsage({ byteCount: keptBytes, prunedAt: Date.now() });
}
