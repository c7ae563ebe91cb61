export const CHECKPOINT_VERSION = 1;

/** The state of one absolute path, whose parent directories contain no link. A stored format. */
export type CheckpointEntry =
  & {
    path: string;
    /** True if the call was expected to delete the path, and not to overwrite it. */
    isDeleted?: boolean;
  }
  & (
    | { type: "file"; mode: number; size: number; sha256: string }
    | { type: "directory"; mode: number }
    /** A directory above a saved path. It is created if it is missing, and replaces nothing. */
    | { type: "parent"; mode: number }
    | { type: "link"; target: string }
  );

/** The manifest of one checkpoint. A stored format. */
export interface Checkpoint {
  version: typeof CHECKPOINT_VERSION;
  id: string;
  created: string;
  /** The real path of the project's root directory. */
  project: string;
  /** The redacted command or tool call that the checkpoint precedes. */
  command: string;
  /** Each directory precedes its contents. */
  entries: CheckpointEntry[];
}

/** Returns the paths of the files and links in `entries`. */
export function listFilePaths(entries: readonly CheckpointEntry[]): string[] {
  return entries.filter(({ type }) => type === "file" || type === "link").map(({ path }) => path);
}
