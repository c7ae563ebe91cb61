import { dirname, normalize, relative, resolve } from "pathe";
import type { Environment } from "../core/environment.ts";
import type { ProjectFiles } from "../core/project_files.ts";
import { ignoreNotFound } from "../platform/files.ts";
import { listDirectoryDocuments } from "../sources/directory.ts";
import type { Document } from "../sources/document.ts";
import { createBlobDocuments, GIT_LIMITS, listStagedChanges } from "../sources/git_changes.ts";
import { findWorkTreeRoot, GitRepository } from "../workspace/git.ts";
import { isHostPath } from "./file_roles.ts";

export interface ListOptions {
  workingDirectory: string;
  environment: Environment;
  projectFiles: ProjectFiles;
  /** If true, the staged changes are read from the index. */
  isStaged: boolean;
}

/** Returns the documents at and below `paths`, each once. Throws if a path does not exist. */
export async function listDocuments(
  paths: readonly string[],
  options: ListOptions,
): Promise<Document[]> {
  const startsByRoot = new Map<string, string[]>();
  for (const path of paths) {
    const { root, start } = locatePath(path, options);
    if (!startsByRoot.has(root)) startsByRoot.set(root, []);
    startsByRoot.get(root)!.push(start);
  }
  const documents = new Map<string, Document>();
  for (const [root, starts] of startsByRoot) {
    for (const document of await listRootDocuments(root, starts, options)) {
      documents.set(`${root}/${document.path}`, document);
    }
  }
  return [...documents.values()];
}

async function listRootDocuments(
  root: string,
  starts: string[],
  { environment, projectFiles, isStaged }: ListOptions,
): Promise<Document[]> {
  // Git gives a pre-commit hook a temporary index for `git commit -a` and `git commit FILE`.
  const git = new GitRepository(root, { environment, indexFile: environment.GIT_INDEX_FILE });
  const isWorkTree = findWorkTreeRoot(root) === root;
  if (isStaged) {
    if (!isWorkTree) throw new Error(`--staged needs a git work tree, and ${root} is not in one`);
    const pathspecs = starts.map((start) => `:(literal)${start || "."}`);
    return createBlobDocuments(git, await listStagedChanges(git, pathspecs));
  }
  const trackedPaths = isWorkTree && await git.readRecords(["ls-files", "-z"], GIT_LIMITS) || [];
  return starts.flatMap((start) =>
    listDirectoryDocuments(root, start, {
      trackedPaths,
      isHostPath: (path) => isHostPath(path, projectFiles),
    })
  );
}

/** Splits `path` at its work tree, or else at the working directory or the directory itself. */
function locatePath(
  path: string,
  { workingDirectory, projectFiles, isStaged }: ListOptions,
): { root: string; start: string } {
  const absolutePath = resolve(workingDirectory, path);
  const realPath = ignoreNotFound(() => normalize(Deno.realPathSync(absolutePath))) ??
    (isStaged ? absolutePath : undefined);
  if (realPath === undefined) throw new Error(`Cannot scan ${path}: it does not exist`);
  let root = findWorkTreeRoot(realPath);
  if (root === undefined && !relative(workingDirectory, realPath).startsWith("..")) {
    root = normalize(workingDirectory);
  }
  if (root === undefined) {
    // The name of a host's directory must stay in the relative path, which gives a file its role.
    root = Deno.statSync(realPath).isDirectory ? realPath : dirname(realPath);
    if (isHostPath(root.slice(root.lastIndexOf("/") + 1), projectFiles)) root = dirname(root);
  }
  return { root, start: relative(root, realPath) };
}
