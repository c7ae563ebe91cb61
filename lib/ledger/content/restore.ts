import { dirname } from "pathe";
import { ignoreNotFound } from "../../platform/files.ts";
import { compareEntries, type InventoryEntry } from "./inventory.ts";

const PRIVATE_FILE_MODE = 0o600;
const PRIVATE_DIRECTORY_MODE = 0o700;

/** Returns `entries` without the files behind an outside link, which must never be written. */
export function excludeLinkTargets(entries: readonly InventoryEntry[]): InventoryEntry[] {
  const links = entries.filter(({ link, outside }) => outside && link !== undefined);
  return entries.filter(({ path, outside }) =>
    !outside || !links.some((link) => path.startsWith(`${link.path}/`))
  );
}

/** Copies `entries` from `sourceDirectory` to `targetDirectory`, with owner-only permissions. */
export function copyEntries(
  sourceDirectory: string,
  targetDirectory: string,
  entries: readonly InventoryEntry[],
): void {
  for (const entry of excludeLinkTargets(entries)) {
    const privateEntry = { ...entry, mode: undefined, directoryMode: undefined };
    writeEntry(targetDirectory, privateEntry, `${sourceDirectory}/${entry.path}`);
  }
}

/**
 * Changes the content of `directory` from `currentEntries` to `targetEntries`. A restored file gets
 * only the permissions that both its recorded mode and its current mode grant.
 */
export function restoreEntries(
  directory: string,
  currentEntries: readonly InventoryEntry[],
  targetEntries: readonly InventoryEntry[],
  getSourcePath: (entry: InventoryEntry) => string,
): void {
  const { added, removed, modified } = compareEntries(currentEntries, targetEntries);
  const changedPaths = new Set([...added, ...removed, ...modified]);
  const isChanged = ({ path }: InventoryEntry) => changedPaths.has(path);
  const obsoleteEntries = excludeLinkTargets(currentEntries).filter(isChanged);
  const currentModes = new Map(obsoleteEntries.map(({ path, mode }) => [path, mode]));
  for (const { path } of obsoleteEntries) Deno.removeSync(`${directory}/${path}`);
  for (const entry of excludeLinkTargets(targetEntries).filter(isChanged)) {
    const currentMode = currentModes.get(entry.path);
    const mode = currentMode === undefined ? entry.mode : currentMode & (entry.mode ?? currentMode);
    writeEntry(directory, { ...entry, mode }, getSourcePath(entry));
  }
  // Last, so that a directory which is still needed keeps its mode.
  for (const { path } of obsoleteEntries) removeEmptyParents(directory, path);
}

/** Writes a link, or a file with the content of `sourcePath`. An unknown mode is owner-only. */
function writeEntry(directory: string, entry: InventoryEntry, sourcePath: string): void {
  const { link, mode = PRIVATE_FILE_MODE, directoryMode = 0 } = entry;
  if (link === undefined && entry.sha256 === undefined) return;
  const path = `${directory}/${entry.path}`;
  Deno.mkdirSync(dirname(path), { recursive: true, mode: directoryMode | PRIVATE_DIRECTORY_MODE });
  // Only a directory tree without files can still be at `path`.
  ignoreNotFound(() => Deno.removeSync(path, { recursive: true }));
  if (link !== undefined) return Deno.symlinkSync(link, path);
  Deno.copyFileSync(sourcePath, path);
  const executeBits = entry.executable ? 0o100 | (mode & 0o044) >> 2 : 0;
  if (Deno.build.os !== "windows") Deno.chmodSync(path, mode & 0o666 | executeBits);
}

function removeEmptyParents(directory: string, relativePath: string): void {
  for (let parent = dirname(relativePath); parent !== "."; parent = dirname(parent)) {
    const path = `${directory}/${parent}`;
    if (!ignoreNotFound(() => Deno.lstatSync(path).isDirectory)) continue;
    // A restored link may now be among the parents, and its target is not part of the skill.
    if (Deno.realPathSync(path) !== path || [...Deno.readDirSync(path)].length > 0) return;
    Deno.removeSync(path);
  }
}
