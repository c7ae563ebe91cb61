import ignore, { type Ignore } from "ignore";
import { MAX_INPUT_BYTES } from "../core/limits.ts";
import { readBoundedTextFile, tryOrUndefined } from "../platform/files.ts";
import { createSkippedDocument, type Document, type SkipReason } from "./document.ts";

const MAX_IGNORE_FILE_BYTES = 1024 * 1024;

export interface DirectoryOptions {
  /** The paths in git's index. Git publishes them even if `.gitignore` lists them. */
  trackedPaths: readonly string[];
  /** Returns true if a host loads `path`, which is then listed even if it is ignored or a link. */
  isHostPath(path: string): boolean;
}

/** The patterns of one ignore file, and the directory to which they are relative. */
interface IgnoreFile {
  prefix: string;
  patterns: Ignore;
}

interface Directory {
  /** Empty for the root; otherwise it ends in `/`. */
  prefix: string;
  /** The innermost file is first. */
  ignoreFiles: IgnoreFile[];
  isIgnored: boolean;
  isBehindLink: boolean;
}

/** Returns the documents at and below `start`, which is relative to the real path `root`. */
export function listDirectoryDocuments(
  root: string,
  start: string,
  { trackedPaths, isHostPath }: DirectoryOptions,
): Document[] {
  if (start !== "" && !Deno.statSync(`${root}/${start}`).isDirectory) {
    return [createFileDocument(root, start, true)];
  }
  const trackedEntries = listPathsWithAncestors(trackedPaths);
  const documents: Document[] = [];
  const visitedTargets = new Set<string>();
  const skipPath = (path: string, reason: SkipReason) =>
    void documents.push(createSkippedDocument(root, path, reason));

  function visitDirectory(directory: Directory): void {
    const { prefix } = directory;
    const entries = tryOrUndefined(() => [...Deno.readDirSync(`${root}/${prefix}`)]);
    if (entries === undefined) return skipPath(prefix, "unreadable");
    const ignoreFiles = entries.some(({ name }) => name === ".gitignore")
      ? [...readIgnoreFile(root, prefix), ...directory.ignoreFiles]
      : directory.ignoreFiles;
    for (const entry of entries.sort((a, b) => a.name < b.name ? -1 : 1)) {
      if (entry.name !== ".git") visitEntry(entry, { ...directory, ignoreFiles });
    }
  }

  function visitEntry(entry: Deno.DirEntry, parent: Directory): void {
    const name = parent.prefix + entry.name;
    const target = entry.isSymlink ? isHostPath(name) && followLink(name) : entry;
    if (!target) return skipPath(name, "link");
    const path = target.isDirectory ? `${name}/` : name;
    const isIgnored = parent.isIgnored || matchesIgnoreFiles(path, parent.ignoreFiles);
    const isBehindLink = parent.isBehindLink || entry.isSymlink;
    const isExcluded = isIgnored && !trackedEntries.has(name);
    if (isExcluded && !isHostPath(name)) return skipPath(path, "ignored");
    if (target.isDirectory) visitDirectory({ ...parent, prefix: path, isIgnored, isBehindLink });
    else documents.push(createFileDocument(root, path, !isExcluded && !isBehindLink));
  }

  /** Returns the target of the link `path`, unless it is outside `root` or a visited directory. */
  function followLink(path: string): Deno.FileInfo | undefined {
    const target = tryOrUndefined(() => Deno.realPathSync(`${root}/${path}`));
    if (!target?.replaceAll("\\", "/").startsWith(`${root}/`)) return undefined;
    const info = Deno.statSync(target);
    if (info.isDirectory && visitedTargets.has(target)) return undefined;
    visitedTargets.add(target);
    return info;
  }

  const prefix = start === "" ? "" : `${start}/`;
  const ignoreFiles = readAncestorIgnoreFiles(root, start);
  // A directory that the user names is scanned even if it is ignored.
  const isStartIgnored = start !== "" && matchesIgnoreFiles(prefix, ignoreFiles);
  visitDirectory({
    prefix,
    ignoreFiles: isStartIgnored ? [] : ignoreFiles,
    isIgnored: false,
    isBehindLink: false,
  });
  return documents;
}

/** Returns a document that reads the file at `path` when it is scanned. */
export function createFileDocument(root: string, path: string, isPublished: boolean): Document {
  const document: Document = {
    root,
    path,
    isPublished,
    readBytes: () =>
      tryOrUndefined(() => {
        const { isFile, size, mode } = Deno.statSync(`${root}/${path}`);
        if (!isFile) return "special-file";
        document.isExecutable = ((mode ?? 0) & 0o100) !== 0;
        return size > MAX_INPUT_BYTES ? "too-large" : Deno.readFileSync(`${root}/${path}`);
      }) ?? "unreadable",
  };
  return document;
}

function listPathsWithAncestors(paths: readonly string[]): Set<string> {
  const entries = new Set<string>();
  for (let path of paths) {
    for (; path !== "" && !entries.has(path); path = getParentPath(path)) entries.add(path);
  }
  return entries;
}

/** Returns the directory of the relative `path`, which is empty for an entry of the root. */
export function getParentPath(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

function readAncestorIgnoreFiles(root: string, path: string): IgnoreFile[] {
  if (path === "") return readIgnoreFile(root, "", ".git/info/exclude");
  const parent = getParentPath(path);
  return [
    ...readIgnoreFile(root, parent && `${parent}/`),
    ...readAncestorIgnoreFiles(root, parent),
  ];
}

/** An ignore file that cannot be read ignores nothing. */
function readIgnoreFile(root: string, prefix: string, name = ".gitignore"): IgnoreFile[] {
  const path = `${root}/${prefix}${name}`;
  const text = tryOrUndefined(() => readBoundedTextFile(path, MAX_IGNORE_FILE_BYTES));
  const options = { ignorecase: false, allowRelativePaths: true };
  return text ? [{ prefix, patterns: ignore(options).add(text) }] : [];
}

function matchesIgnoreFiles(path: string, ignoreFiles: IgnoreFile[]): boolean {
  for (const { prefix, patterns } of ignoreFiles) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
