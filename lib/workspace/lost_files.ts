import { basename, dirname, join, relative } from "pathe";
import type { LostFile } from "../core/workspace.ts";
import type { DirectoryReader } from "./directory_reader.ts";
import type { GitRepository } from "./git.ts";

/** With more paths than this, git is asked about the whole work tree. */
const MAX_PATHSPECS = 200;

/**
 * Returns true if the file or directory at `path` is build output. `isIgnored` is false if git
 * tracks or would add it, and undefined if git failed.
 */
export type OutputPredicate = (path: string, isDirectory: boolean, isIgnored?: boolean) => boolean;

type ListedState = "committed" | "modified" | "untracked";

/** The states of the files that git tracks or would add. Any other file is ignored. */
export class FileStates {
  readonly #states = new Map<string, ListedState>();
  readonly #directories = new Set<string>();

  /** Returns the states of everything at or below `paths`, or undefined if git fails. */
  static async readStates(git: GitRepository, paths: string[]): Promise<FileStates | undefined> {
    const pathspecs = paths.length > MAX_PATHSPECS
      ? []
      : paths.map((path) => `:(literal)${relative(git.root, path) || "."}`);
    // `ls-files --modified` would do both, but it examines every file whatever the pathspecs are.
    const [entries, changes] = await Promise.all([
      git.readRecords(["ls-files", "-z", "-v", "--", ...pathspecs]),
      git.readRecords([
        "status",
        "-z",
        "--no-renames",
        "--untracked-files=all",
        "--",
        ...pathspecs,
      ]),
    ]);
    if (entries === undefined || changes === undefined) return undefined;
    const states = new FileStates();
    // Git does not compare a file marked assume-unchanged or skip-worktree, so it may be modified.
    for (const entry of entries) {
      states.#setState(git.root, entry.slice(2), entry[0] === "H" ? "committed" : "modified");
    }
    // The second letter compares the file with the index, from which git can restore it.
    for (const change of changes.filter((change) => change[1] !== " ")) {
      states.#setState(git.root, change.slice(3), change[1] === "?" ? "untracked" : "modified");
    }
    return states;
  }

  #setState(root: string, relativePath: string, state: ListedState): void {
    // A nested repository is listed as a directory.
    const path = `${root}/${relativePath.replace(/\/$/, "")}`;
    this.#states.set(path, state);
    for (let end = path.length; (end = path.lastIndexOf("/", end - 1)) >= root.length;) {
      if (this.#directories.has(path.slice(0, end))) break;
      this.#directories.add(path.slice(0, end));
    }
  }

  getState(path: string): ListedState | "ignored" {
    return this.#states.get(path) ?? (this.#directories.has(path) ? "untracked" : "ignored");
  }
}

export interface FileSearch {
  reader: DirectoryReader;
  states?: FileStates;
  isBuildOutput: OutputPredicate;
  onLostFile(path: string, state: LostFile["state"]): void;
}

/** Reports each file at or below `path` that git cannot restore and that is not build output. */
export function findLostFiles(path: string, isDirectory: boolean, search: FileSearch): void {
  const state = search.states?.getState(path) ?? "unversioned";
  const isIgnored = state === "unversioned" ? undefined : state === "ignored";
  if (search.isBuildOutput(path, isDirectory, isIgnored)) return;
  if (!isDirectory) {
    // A `.git` file only points to the repository of a linked work tree.
    if (state !== "committed" && basename(path) !== ".git") search.onLostFile(path, state);
    return;
  }
  for (const entry of search.reader.listEntries(path)) {
    findLostFiles(`${path}/${entry.name}`, entry.isDirectory, search);
  }
}

/** Returns `path` with the links in its directory resolved. The last segment may remain a link. */
export function resolveDirectoryLinks(path: string): string {
  return join(Deno.realPathSync(dirname(path)), basename(path));
}
