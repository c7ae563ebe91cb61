import { basename, dirname, resolve } from "pathe";
import { tryOrUndefined } from "../platform/files.ts";

/** Each step is one directory or one link. It bounds the work on a cycle of links. */
const MAX_RESOLUTION_STEPS = 200;

/**
 * Returns `path`, its real path, and each path to the same file through one of `directories` or
 * through a link directly inside one.
 */
export function listPathAliases(path: string, directories: readonly string[]): string[] {
  const realPath = resolveWriteTarget(path);
  const aliases = [...directories, ...directories.flatMap(listLinks)].flatMap((entry) => {
    const target = tryOrUndefined(() => resolve(Deno.realPathSync(entry)));
    const containsPath = target !== undefined && `${realPath}/`.startsWith(`${target}/`);
    return containsPath ? entry + realPath.slice(target.length) : [];
  });
  return [path, realPath, ...aliases];
}

function listLinks(directory: string): string[] {
  const entries = tryOrUndefined(() => [...Deno.readDirSync(directory)]) ?? [];
  return entries.filter((entry) => entry.isSymlink).map(({ name }) => `${directory}/${name}`);
}

/** Returns the real path that a write to `path` creates, even if its directory does not exist yet. */
export function resolveWriteTarget(path: string): string {
  let prefix = path;
  let suffix = "";
  for (let step = 0; step < MAX_RESOLUTION_STEPS; step++) {
    const realPrefix = tryOrUndefined(() => Deno.realPathSync(prefix));
    if (realPrefix !== undefined) return resolve(realPrefix, suffix);
    const linkTarget = tryOrUndefined(() => Deno.readLinkSync(prefix));
    if (linkTarget === undefined) suffix = `${basename(prefix)}/${suffix}`;
    prefix = linkTarget === undefined
      ? dirname(prefix)
      : resolve(Deno.realPathSync(dirname(prefix)), linkTarget);
  }
  return path;
}
