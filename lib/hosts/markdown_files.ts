import { tryOrUndefined } from "../platform/files.ts";

const MAX_DEPTH = 4;

/** Returns the `.md` files under `directory`, following links, to a bounded depth. */
export function listMarkdownFiles(directory: string, depth = MAX_DEPTH): string[] {
  const entries = tryOrUndefined(() => [...Deno.readDirSync(directory)]) ?? [];
  return entries.flatMap(({ name, isFile, isSymlink }) => {
    const path = `${directory}/${name}`;
    if (name.toLowerCase().endsWith(".md") && (isFile || isSymlink)) return path;
    // Only one level below a link, because links to a parent would multiply the work.
    return isFile || depth === 0 ? [] : listMarkdownFiles(path, isSymlink ? 0 : depth - 1);
  });
}

/** Returns the paths of `fileNames` in each of `directories`, whether they exist or not. */
export function combinePaths(directories: string[], fileNames: string[]): string[] {
  return directories.flatMap((directory) => fileNames.map((name) => `${directory}/${name}`));
}
