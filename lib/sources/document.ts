/** A file to scan, from a directory or from git. */
export interface Document {
  /** The directory to which `path` is relative: the work tree's root, if there is one. */
  root: string;
  /** With `/` between names. */
  path: string;
  /** False if git would not publish the content under this path: it is ignored, or behind a link. */
  isPublished: boolean;
  isExecutable?: boolean;
  /** Returns the content, or why it is not scanned. */
  readBytes(): Uint8Array | SkipReason | Promise<Uint8Array | SkipReason>;
}

export type SkipReason =
  | "ignored"
  | "binary"
  | "too-large"
  | "link"
  | "submodule"
  | "special-file"
  | "unreadable"
  | "invalid-encoding"
  | "incomplete";

/** Returns a document that is listed as skipped. The `path` of a directory ends in `/`. */
export function createSkippedDocument(root: string, path: string, reason: SkipReason): Document {
  return { root, path, isPublished: false, readBytes: () => reason };
}
