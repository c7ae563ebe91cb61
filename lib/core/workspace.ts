/** The access to files that the shell scanner may be given. Paths are absolute. */
export interface FileReader {
  /** Follows links. Returns undefined if nothing is at `path`. */
  getFileKind(path: string): "file" | "directory" | undefined;
  /** Returns undefined if `path` is missing, too large or not a regular text file. */
  readText(path: string): string | undefined;
}

/** Deletes or replaces the files that the glob `pattern` matches. */
export interface FileEffect {
  kind: "delete" | "overwrite";
  pattern: string;
  /** True if the contents of a matching directory are affected. */
  recursive: boolean;
  /** True if a symbolic link at `pattern` is followed, so that its target is affected. */
  followsLink: boolean;
}

/** Replaces tracked files with their versions in the index or in a commit. */
export interface DiscardEffect {
  kind: "git-discard";
  directory: string;
  /** Empty for the whole work tree. */
  pathspecs: string[];
  /** The commit whose files are written. Without one the index is, so staged changes remain. */
  revision?: string;
  /** True if the current branch moves to `revision`. */
  movesBranch?: boolean;
}

/** Deletes branches or tags, or moves one to another commit. Refs are given by their full names. */
export interface RefEffect {
  kind: "git-delete-refs";
  directory: string;
  refs: string[];
  /** The refs that the rest of the command deletes or moves. */
  otherDeletedRefs: string[];
  /** The revision to which the ref is moved. */
  newRevision?: string;
}

/** Something that a call does and that can lose data. */
export type Effect =
  | FileEffect
  | DiscardEffect
  /** `args` select the files, as the arguments of `git clean` do. */
  | { kind: "git-clean"; directory: string; args: string[] }
  | RefEffect;

/** A file or link whose contents git cannot restore. */
export interface LostFile {
  path: string;
  action: "delete" | "overwrite";
  /** `unversioned` if no git repository contains the file, or git failed. */
  state: "modified" | "untracked" | "ignored" | "unversioned";
  /** True if a tool call of this agent session created the file, and nobody changed it since. */
  isGenerated: boolean;
}

/** What would be lost, apart from build output. */
export interface Loss {
  files: LostFile[];
  /** The number of commits that no branch or tag would contain afterwards. */
  commitCount: number;
  /** False if a limit or an error ended the inspection, so that more may be lost. */
  isComplete: boolean;
  /** True if git described everything affected, and all of it is in the project. */
  isVerified: boolean;
}

export const NO_LOSS: Loss = { files: [], commitCount: 0, isComplete: true, isVerified: true };

export function mergeLosses(losses: readonly Loss[]): Loss {
  const files = losses.flatMap((loss) => loss.files);
  return {
    files: [...new Map(files.map((file) => [file.path, file])).values()],
    commitCount: losses.reduce((sum, loss) => sum + loss.commitCount, 0),
    isComplete: losses.every((loss) => loss.isComplete),
    isVerified: losses.every((loss) => loss.isVerified),
  };
}
