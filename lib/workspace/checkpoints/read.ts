import { dirname, isAbsolute } from "pathe";
import * as v from "valibot";
import { parseJsonObject } from "../../core/json.ts";
import { readTextFile, tryOrUndefined } from "../../platform/files.ts";
import { type Checkpoint, CHECKPOINT_VERSION } from "./manifest.ts";
import type { CheckpointStore } from "./store.ts";

const commonFields = {
  path: v.pipe(v.string(), v.check((path) => isAbsolute(path) && dirname(path) !== path)),
  isDeleted: v.optional(v.boolean()),
};

const checkpointSchema = v.object({
  version: v.literal(CHECKPOINT_VERSION),
  id: v.string(),
  created: v.pipe(v.string(), v.isoTimestamp()),
  project: v.string(),
  command: v.string(),
  entries: v.array(v.variant("type", [
    v.object({
      ...commonFields,
      type: v.literal("file"),
      mode: v.number(),
      size: v.number(),
      sha256: v.pipe(v.string(), v.regex(/^[\da-f]{64}$/)),
    }),
    v.object({ ...commonFields, type: v.picklist(["directory", "parent"]), mode: v.number() }),
    v.object({ ...commonFields, type: v.literal("link"), target: v.string() }),
  ])),
});

/** Returns the checkpoint `id`, or undefined if it is missing, damaged or of another version. */
export function readCheckpoint(store: CheckpointStore, id: string): Checkpoint | undefined {
  if (!/^[\da-f]+$/.test(id)) return undefined;
  const text = tryOrUndefined(() => readTextFile(store.getManifestPath(id)));
  const manifest = parseJsonObject(text ?? "");
  return v.is(checkpointSchema, manifest) && manifest.id === id ? manifest : undefined;
}

/** Returns all checkpoints, newest first, and the ids of the manifests that cannot be read. */
export function listCheckpoints(
  store: CheckpointStore,
): { checkpoints: Checkpoint[]; unreadableIds: string[] } {
  const checkpoints: Checkpoint[] = [];
  const unreadableIds: string[] = [];
  for (const id of store.listIds()) {
    const checkpoint = readCheckpoint(store, id);
    if (checkpoint) checkpoints.push(checkpoint);
    else unreadableIds.push(id);
  }
  checkpoints.sort((first, second) => Date.parse(second.created) - Date.parse(first.created));
  return { checkpoints, unreadableIds };
}
