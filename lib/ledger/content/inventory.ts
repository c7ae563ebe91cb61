import { dirname, normalize, resolve } from "pathe";
import { hashFiles } from "./hash.ts";

const MAX_ENTRIES = 10_000;
const MAX_MEBIBYTES = 128;
const CONTENT_FIELDS = ["sha256", "executable", "link", "outside"] as const;

/** agent-sec-cli writes these inside a skill. Other files in `.skill-meta` are not skipped. */
const CLI_METADATA_FILE =
  /^\.skill-meta\/(?:latest\.json|activation\.json|decision\.lock|versions\/v\d+\.json)$/;
const CLI_METADATA_DIRECTORY = /^\.skill-meta\/(?:backups|versions\/(?:v\d+|__\w+__)\.snapshot)$/;

/** One file or link of a skill. A pipe, socket or device has only its path. */
export interface InventoryEntry {
  /** Relative to the skill, with `/` between names. */
  path: string;
  sha256?: string;
  size?: number;
  executable?: true;
  /** A file's permission bits. Only a rollback uses them; a change to them is not drift. */
  mode?: number;
  /** The permission bits that all of its parent directories in the skill have. */
  directoryMode?: number;
  /** A link's target, as written. */
  link?: string;
  /** True for a link that leaves the skill's directory, and for a file reached through one. */
  outside?: true;
}

export const CHANGE_KINDS = ["added", "removed", "modified"] as const;

export interface InventoryChanges {
  added: string[];
  removed: string[];
  modified: string[];
}

/**
 * Lists and hashes the files under `root`, sorted by path. A link that leaves `root` is followed,
 * so that a change to its target is detected.
 */
export async function createInventory(root: string): Promise<InventoryEntry[]> {
  const entries = listEntries(root);
  const files = entries.filter((entry) => entry.size !== undefined);
  if (files.reduce((sum, { size }) => sum + size!, 0) > MAX_MEBIBYTES * 1024 * 1024) {
    throw new Error(`it holds more than the limit of ${MAX_MEBIBYTES} MiB`);
  }
  const hashes = await hashFiles(
    files.map(({ path, size }) => ({ path: `${root}/${path}`, size: size! })),
  );
  files.forEach((file, index) => file.sha256 = hashes[index]);
  return entries.sort((a, b) => a.path < b.path ? -1 : 1);
}

export function compareEntries(
  before: readonly InventoryEntry[],
  after: readonly InventoryEntry[],
): InventoryChanges {
  const previousEntries = new Map(before.map((entry) => [entry.path, entry]));
  const changes: InventoryChanges = { added: [], removed: [], modified: [] };
  for (const entry of after) {
    const previousEntry = previousEntries.get(entry.path);
    previousEntries.delete(entry.path);
    if (previousEntry === undefined) changes.added.push(entry.path);
    else if (CONTENT_FIELDS.some((field) => previousEntry[field] !== entry[field])) {
      changes.modified.push(entry.path);
    }
  }
  return { ...changes, removed: [...previousEntries.keys()] };
}

export function isUnchanged({ added, removed, modified }: InventoryChanges): boolean {
  return added.length + removed.length + modified.length === 0;
}

function listEntries(root: string): InventoryEntry[] {
  const entries: InventoryEntry[] = [];
  const visitedTargets = new Set<string>();
  const directories: InventoryEntry[] = [{
    path: "",
    directoryMode: getPermissionBits(Deno.statSync(root)),
  }];
  let count = 0;
  for (const { path: parent, outside, directoryMode = 0 } of directories) {
    const names: string[] = [];
    for (const { name } of Deno.readDirSync(`${root}/${parent}`)) {
      if (++count > MAX_ENTRIES) {
        throw new Error(`it holds more than the limit of ${MAX_ENTRIES} files and directories`);
      }
      names.push(name);
    }
    // Sorted, because only the first of several links to one directory is followed.
    for (const name of names.sort()) {
      const entry: InventoryEntry = { path: parent + name, outside, directoryMode };
      let info = Deno.lstatSync(`${root}/${entry.path}`);
      if (isCliMetadata(entry.path, info)) continue;
      if (info.isSymlink) info = followLink(root, entry, visitedTargets) ?? info;
      const mode = getPermissionBits(info);
      if (info.isDirectory) {
        directories.push({ ...entry, path: `${entry.path}/`, directoryMode: directoryMode & mode });
      }
      if (info.isFile) Object.assign(entry, { size: info.size, mode });
      if (info.isFile && mode & 0o100) entry.executable = true;
      if (!info.isDirectory || entry.link !== undefined) entries.push(entry);
    }
  }
  return entries;
}

function getPermissionBits({ mode }: Deno.FileInfo): number {
  return (mode ?? 0) & 0o777;
}

/**
 * Sets the link fields of `entry`. Returns the target's info if it is outside and not yet visited.
 */
function followLink(
  root: string,
  entry: InventoryEntry,
  visitedTargets: Set<string>,
): Deno.FileInfo | undefined {
  const path = `${root}/${entry.path}`;
  entry.link = Deno.readLinkSync(path);
  const target = tryRealPath(path);
  if (isInInventory(root, target ?? resolve(dirname(path), entry.link))) return undefined;
  entry.outside = true;
  if (target === undefined || visitedTargets.has(target)) return undefined;
  const info = Deno.statSync(target);
  if (info.isDirectory) visitedTargets.add(target);
  return info;
}

function isCliMetadata(path: string, { isFile, isDirectory }: Deno.FileInfo): boolean {
  return path.startsWith(".skill-meta/") &&
    (isFile ? CLI_METADATA_FILE.test(path) : isDirectory && CLI_METADATA_DIRECTORY.test(path));
}

/** Returns true if the inventory of `root` includes `target` without following a link. */
function isInInventory(root: string, target: string): boolean {
  return `${target}/`.startsWith(`${root}/`) && !target.startsWith(`${root}/.skill-meta/`);
}

/** Returns the real path of `path`, or undefined if it is missing or a link dangles or loops. */
export function tryRealPath(path: string): string | undefined {
  try {
    const real = Deno.realPathSync(path);
    // On other systems a backslash is a valid character of a file name.
    return Deno.build.os === "windows" ? normalize(real) : real;
  } catch {
    return undefined;
  }
}
