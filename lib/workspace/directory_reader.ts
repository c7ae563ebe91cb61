import { basename, dirname, matchesGlob } from "pathe";
import { ignoreNotFound, pathExists } from "../platform/files.ts";

const WILDCARD = /[*?[]/;
const MAX_LOOKUP_COUNT = 500;
const MAX_STAR_COUNT = 4;

/** Lists directories and expands globs, within one limit on the number of entries. */
export class DirectoryReader {
  readonly #lookupCounts = new Map<string, number>();
  readonly #entryNames = new Map<string, Set<string>>();
  #remainingEntries: number;

  /** `isSkipped` selects the directories that `**` does not enter, by name. */
  constructor(maxEntries: number, private readonly isSkipped: (name: string) => boolean) {
    this.#remainingEntries = maxEntries;
  }

  /** Returns the entries of `directory`, or none if it does not exist. Throws past the limit. */
  listEntries(directory: string): Deno.DirEntry[] {
    const entries: Deno.DirEntry[] = [];
    ignoreNotFound(() => {
      for (const entry of Deno.readDirSync(directory || "/")) {
        if (--this.#remainingEntries < 0) throw new RangeError("Too many directory entries");
        entries.push(entry);
      }
    });
    return entries;
  }

  /** Returns the existing paths that the absolute `pattern` matches, as a glob or literally. */
  expandGlob(pattern: string): string[] {
    const [root, ...segments] = pattern.split("/");
    let paths = [root];
    for (const [index, segment] of segments.entries()) {
      // `**` stands for `find`, which matches hidden names too.
      const includesHidden = segments[index - 1] === "**";
      paths = paths.flatMap((path) =>
        segment === "**"
          ? this.#listDirectories(path)
          : this.#expandSegment(path, segment, includesHidden)
      );
    }
    return [...new Set(paths)].filter((path) => this.#mayExist(path) && pathExists(path));
  }

  /** A failed `lstat` is slow, so a directory with many lookups is listed once instead. */
  #mayExist(path: string): boolean {
    const directory = dirname(path);
    const lookupCount = (this.#lookupCounts.get(directory) ?? 0) + 1;
    this.#lookupCounts.set(directory, lookupCount);
    if (lookupCount === MAX_LOOKUP_COUNT) {
      this.#entryNames.set(
        directory,
        new Set(this.listEntries(directory).map(({ name }) => foldName(name))),
      );
    }
    return this.#entryNames.get(directory)?.has(foldName(basename(path))) ?? true;
  }

  #expandSegment(directory: string, segment: string, includesHidden: boolean): string[] {
    if (!WILDCARD.test(segment)) return [`${directory}/${segment}`];
    // Matching backtracks at each `*`, so a pattern with many is widened to match every name.
    const glob = segment.split("*").length > MAX_STAR_COUNT
      ? "*"
      : segment.replace(/[{}]/g, "\\$&");
    const isMatch = (name: string) =>
      (includesHidden || name[0] !== "." || segment[0] === ".") && matchesGlob(name, glob);
    return this.listEntries(directory).filter(({ name }) => name === segment || isMatch(name))
      .map(({ name }) => `${directory}/${name}`);
  }

  #listDirectories(root: string): string[] {
    const directories = [root];
    for (const directory of directories) {
      for (const { name, isDirectory } of this.listEntries(directory)) {
        if (isDirectory && !this.isSkipped(name)) directories.push(`${directory}/${name}`);
      }
    }
    return directories;
  }
}

/** Some file systems ignore letter case and Unicode normalization. */
function foldName(name: string): string {
  return name.normalize().toLowerCase();
}
