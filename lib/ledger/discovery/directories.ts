import type { SkillDiscovery } from "../../core/skill_discovery.ts";
import { tryOrUndefined } from "../../platform/files.ts";

/** Returns the directories and links in `path`, in UTF-8 byte order, as a host enumerates them. */
export function listSubdirectories(path: string): string[] {
  // A host loads nothing from a directory that it cannot list.
  return (tryOrUndefined(() => [...Deno.readDirSync(path)]) ?? [])
    .filter((entry) => entry.isDirectory || entry.isSymlink)
    .map(({ name }) => ({ name, sortKey: getUtf8SortKey(name) }))
    .sort((a, b) => a.sortKey < b.sortKey ? -1 : 1)
    .map(({ name }) => `${path}/${name}`);
}

/** Returns the subdirectories of all roots of `discovery`, in order of precedence. */
export function listSkillDirectories(discovery: SkillDiscovery): string[] {
  return [...new Set([...discovery.listRoots()].flatMap(({ path }) => listSubdirectories(path)))];
}

/** UTF-16 sorts surrogates before the last characters of the basic plane, and UTF-8 after them. */
function getUtf8SortKey(name: string): string {
  return name.replace(/[\ud800-\udbff]/g, "\uffff\uffff$&");
}
