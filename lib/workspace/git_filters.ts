import type { Environment } from "../core/environment.ts";
import { pathExists, readBoundedTextFile } from "../platform/files.ts";

const MAX_CONFIG_BYTES = 256 * 1024;
/** Matches a section that defines a filter, or that includes another file. */
const FILTER_SECTION = /\[\s*(?:include|filter)/i;

/** The keys of the one filter that is commonly installed for all repositories. */
export const LFS_FILTER_KEYS = ["clean", "smudge", "process", "required"]
  .map((name) => `filter.lfs.${name}`);

/**
 * Returns false only if the configuration files of the repository at `root`, the user and the
 * system define no filter besides Git LFS. Reading them is faster than asking git.
 */
export function mayHaveOtherFilters(root: string, { HOME }: Environment): boolean {
  const gitDirectory = `${root}/.git`;
  // A linked work tree has its configuration elsewhere.
  if (!HOME || !pathExists(`${gitDirectory}/HEAD`) || pathExists(`${gitDirectory}/commondir`)) {
    return true;
  }
  const paths = [
    `${gitDirectory}/config`,
    `${gitDirectory}/config.worktree`,
    `${HOME}/.gitconfig`,
    `${HOME}/.config/git/config`,
    "/etc/gitconfig",
  ];
  try {
    return paths.some((path) => {
      const text = readBoundedTextFile(path, MAX_CONFIG_BYTES) ?? "";
      // The name of a subsection is case-sensitive, so `"LFS"` is another filter.
      return FILTER_SECTION.test(text.replace(/\[filter "lfs"\]/g, ""));
    });
  } catch {
    return true;
  }
}
