import type { DiscardEffect, RefEffect } from "../core/workspace.ts";
import { pathExists } from "../platform/files.ts";
import type { GitRepository } from "./git.ts";

/** How many commits of the other refs are searched for the result of a squash merge. */
const MAX_SQUASH_DISTANCE = 200;
const ALL_REFS = ["--branches", "--tags", "--remotes"];

export interface DiscardedChanges {
  /** Tracked files with changes that no commit has. */
  modified: string[];
  /** Files that exist, are not tracked, and are in the way of the revision's files. */
  replaced: string[];
  commitCount: number;
}

/** Returns what `effect` would discard, with absolute paths, or undefined if git fails. */
export async function listDiscardedChanges(
  git: GitRepository,
  { directory, pathspecs, revision, movesBranch }: DiscardEffect,
): Promise<DiscardedChanges | undefined> {
  const options = { directory };
  const isOtherCommit = revision !== undefined && revision !== "HEAD";
  const selection = ["--", ...pathspecs];
  const [changes, entries, addedPaths, commitCount] = await Promise.all([
    git.readRecords(
      ["status", "-z", "--no-renames", "--untracked-files=no", ...selection],
      options,
    ),
    git.readRecords(["ls-files", "-z", "-v", "--full-name", ...selection], options),
    isOtherCommit
      ? git.readRecords(
        ["diff-tree", "-z", "-r", "--name-only", "--diff-filter=A", "HEAD", revision, ...selection],
        options,
      )
      : [],
    isOtherCommit && movesBranch ? countAbandonedCommits(git, revision) : 0,
  ]);
  if (!changes || !entries || !addedPaths || commitCount === undefined) {
    return undefined;
  }
  // The two letters are the states of the index and of the working tree. A deletion loses nothing.
  const lostStates = revision === undefined ? /^.[^ D]/ : /^(?:[^ D]|.[^ D])/;
  return {
    modified: [
      ...changes.filter((change) => lostStates.test(change)).map((change) => change.slice(3)),
      // `status` does not compare a file marked assume-unchanged, but a reset overwrites it.
      ...entries.filter((entry) => entry[0] === "h").map((entry) => entry.slice(2)),
    ].map((path) => `${git.root}/${path}`),
    replaced: addedPaths.map((path) => `${git.root}/${path}`).filter(pathExists),
    commitCount,
  };
}

/** Counts the commits that only the current branch has and that `revision` does not contain. */
async function countAbandonedCommits(
  git: GitRepository,
  revision: string,
): Promise<number | undefined> {
  const branch = (await git.readText(["rev-parse", "--symbolic-full-name", "HEAD"]))?.trim();
  return branch === undefined
    ? undefined
    : countCommits(git, ["HEAD", "--not", revision, ...selectRefsExcept([branch])]);
}

/** Counts the commits that no ref would contain after `effect`, or returns undefined if git fails. */
export async function countLostCommits(
  git: GitRepository,
  { refs, otherDeletedRefs, newRevision }: RefEffect,
): Promise<number | undefined> {
  const kept = [
    ...newRevision === undefined ? [] : [newRevision],
    ...selectRefsExcept([...refs, ...otherDeletedRefs]),
  ];
  // Deleting a ref that does not exist loses nothing.
  const count = await countCommits(git, ["--ignore-missing", ...refs, "--not", ...kept]);
  if (!count || refs.length > 1) return count;
  // After a squash merge, a later commit of another ref has exactly the files of the branch.
  const [tree, laterTrees] = await Promise.all([
    git.readText(["rev-parse", `${refs[0]}^{tree}`]),
    git.readText([
      "log",
      "--format=%T",
      `--max-count=${MAX_SQUASH_DISTANCE}`,
      ...kept,
      "--not",
      refs[0],
      "--",
    ]),
  ]);
  return tree && laterTrees?.includes(tree) ? 0 : count;
}

async function countCommits(git: GitRepository, selection: string[]): Promise<number | undefined> {
  const output = await git.readText(["rev-list", "--count", ...selection, "--"]);
  return output === undefined ? undefined : Number(output);
}

/** Returns the arguments that select all branches and tags apart from `excludedRefs`. */
function selectRefsExcept(excludedRefs: string[]): string[] {
  // An exclusion applies to the next selector only, and omits that selector's prefix.
  return ALL_REFS.flatMap((selector) => {
    const prefix = selector === "--branches" ? "refs/heads/" : `refs/${selector.slice(2)}/`;
    const exclusions = excludedRefs.filter((ref) => ref.startsWith(prefix))
      .map((ref) => `--exclude=${ref.slice(prefix.length)}`);
    return [...exclusions, selector];
  });
}

/** Returns the paths that `git clean` with `args` would remove, or undefined if they are unknown. */
export async function listCleanedPaths(
  git: GitRepository,
  directory: string,
  args: string[],
): Promise<string[] | undefined> {
  const output = await git.readText(["clean", ...args], { directory });
  const paths = output?.match(/(?<=^Would remove ).*?(?=\/?$)/gm) ??
    (output === undefined ? undefined : []);
  // Git quotes a name that contains a control character, a quote or a backslash.
  return paths?.some((path) => path.startsWith('"')) ? undefined : paths;
}
