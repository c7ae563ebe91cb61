import { findWorkTreeRoot, type GitOptions, GitRepository } from "../workspace/git.ts";
import { relative, resolve } from "pathe";
import { ignoreNotFound, pathExists } from "../platform/files.ts";
import { createFileDocument, listDirectoryDocuments } from "./directory.ts";
import type { Document } from "./document.ts";
import {
  createBlobDocuments,
  GIT_LIMITS,
  type GitChange,
  listStagedChanges,
  parseChanges,
  RAW_DIFF_OPTIONS,
} from "./git_changes.ts";
import type { GitStep } from "./git_command.ts";

/** A file version that a commit or a push would publish. */
export interface PublishedFile extends Document {
  step: "commit" | "push";
  /** Returns the version that it replaces, or undefined for a new file. */
  readPreviousBytes(): Promise<Uint8Array | undefined>;
}

const LISTING_OPTIONS = {
  modified: ["--modified"],
  untracked: ["--modified", "--others", "--exclude-standard"],
  ignored: ["--modified", "--others"],
};

/** Returns what `steps` would publish when run in order. Throws if git cannot tell. */
export async function listPublishedFiles(
  steps: readonly GitStep[],
  options: GitOptions,
): Promise<PublishedFile[]> {
  const files: PublishedFile[][] = [];
  for (const [index, step] of steps.entries()) {
    const root = findWorkTreeRoot(step.directory);
    if (step.kind !== "commit" && step.kind !== "push") continue;
    if (root === undefined) {
      if (step.kind === "commit") files.push(listInitialFiles(steps.slice(0, index)));
      continue;
    }
    const git = new GitRepository(root, options);
    const earlierSteps = steps.slice(0, index)
      .filter(({ directory }) => findWorkTreeRoot(directory) === root);
    files.push(
      step.kind === "commit"
        ? await listCommittedFiles(git, step, earlierSteps)
        : await listPushedFiles(git, step.revisions),
    );
  }
  return files.flat();
}

/** Returns the files that `steps` stage in a directory that the same command makes a repository. */
function listInitialFiles(steps: readonly GitStep[]): PublishedFile[] {
  return steps.flatMap((step) => {
    if (step.kind !== "stage") return [];
    const root = step.directory;
    if (!pathExists(root)) throw new Error("the directory of the commit is not known yet");
    // A pathspec that is not a path is a pattern, which can match any file.
    const starts = step.pathspecs.map((pathspec) =>
      pathExists(resolve(root, pathspec)) ? relative(root, resolve(root, pathspec)) : ""
    );
    const options = { trackedPaths: [], isHostPath: () => false };
    return [...new Set(starts)].flatMap((start) => listDirectoryDocuments(root, start, options));
  }).map((document) => (
    { ...document, step: "commit", readPreviousBytes: () => Promise.resolve(undefined) }
  ));
}

async function listCommittedFiles(
  git: GitRepository,
  { directory, pathspecs, includesIndex }: GitStep & { kind: "commit" },
  earlierSteps: readonly GitStep[],
): Promise<PublishedFile[]> {
  // A path without a change is taken from the work tree.
  const changes = new Map<string, GitChange | undefined>(
    (await listStagedChanges(git)).map((change) => [change.path, change]),
  );
  const listPaths = async (flags: string[], step: { directory: string; pathspecs: string[] }) => {
    const paths = await git.readRecords(
      ["ls-files", "-z", "--full-name", ...flags, "--", ...step.pathspecs],
      { ...GIT_LIMITS, directory: step.directory },
    );
    if (paths === undefined) throw new Error("git could not list the files");
    return paths;
  };

  for (const step of earlierSteps) {
    if (step.kind === "unstage") {
      for (const path of await listPaths(["--cached", "--others", "--exclude-standard"], step)) {
        changes.delete(path);
      }
    }
    if (step.kind !== "stage") continue;
    for (const path of await listPaths(LISTING_OPTIONS[step.includes], step)) {
      changes.set(path, undefined);
    }
  }
  if (pathspecs !== undefined) {
    const step = { directory, pathspecs };
    const selected = includesIndex
      ? undefined
      : new Set(await listPaths(["--cached", "--others"], step));
    for (const path of changes.keys()) if (selected?.has(path) === false) changes.delete(path);
    for (const path of await listPaths(LISTING_OPTIONS.modified, step)) {
      changes.set(path, undefined);
    }
  }
  const blobs = [...changes.values()].filter((change) => change !== undefined);
  const workTreePaths = [...changes.keys()].filter((path) =>
    changes.get(path) === undefined &&
    ignoreNotFound(() => Deno.lstatSync(`${git.root}/${path}`))?.isFile
  );
  return [
    ...await createBlobDocuments(git, blobs),
    ...workTreePaths.map((path) => createFileDocument(git.root, path, true)),
  ].map((document) => ({
    ...document,
    step: "commit",
    readPreviousBytes: () => readBlob(git, `HEAD:${document.path}`),
  }));
}

/** Returns the file versions in the commits of `revisions` that no remote-tracking branch has. */
async function listPushedFiles(git: GitRepository, revisions: string[]): Promise<PublishedFile[]> {
  const records = await git.readRecords([
    "log",
    "--format=",
    "--root",
    // An earlier part of the command can create the branch, which then starts at `HEAD`.
    "--ignore-missing",
    ...RAW_DIFF_OPTIONS,
    ...await includeHeadIfMissing(git, revisions),
    "--not",
    "--remotes",
    "--",
  ], GIT_LIMITS);
  if (records === undefined) throw new Error("git could not list the commits");
  const changes = parseChanges(records);
  return (await createBlobDocuments(git, changes)).map((document, index) => {
    const { previousObjectId } = changes[index];
    const readPreviousBytes = () =>
      previousObjectId ? readBlob(git, previousObjectId) : Promise.resolve(undefined);
    return { ...document, step: "push", readPreviousBytes };
  });
}

/** Adds `HEAD` if one of `revisions` is not known before the command runs. */
async function includeHeadIfMissing(git: GitRepository, revisions: string[]): Promise<string[]> {
  const areKnown = await git.readText(["rev-parse", ...revisions, "--"]) !== undefined;
  return areKnown ? revisions : [...revisions, "HEAD"];
}

function readBlob(git: GitRepository, objectName: string): Promise<Uint8Array | undefined> {
  return git.readBytes(["cat-file", "blob", objectName], GIT_LIMITS);
}
