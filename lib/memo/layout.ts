import { dirname, resolve } from "pathe";
import { pathExists } from "../platform/files.ts";

export const MEMO_DIRECTORY = ".harness";
export const HEADER_FILE = "status.md";
export const SLOT_DIRECTORY = "agents";
export const ARCHIVE_DIRECTORY = "archive";

/** Returns the path of the slot of `agent`, relative to the Memo's directory. */
export function getSlotPath(agent: string): string {
  return `${SLOT_DIRECTORY}/${agent}.md`;
}

/**
 * Returns the nearest Memo directory from `cwd` up to the root of its Git work tree or, outside
 * Git, up to `project`. `project` is only a boundary, because the host keeps it at the original
 * checkout after the agent enters a worktree.
 */
export function findMemoDirectory(
  cwd: string,
  project = cwd,
  isPresent = pathExists,
): string | undefined {
  const start = resolve(cwd);
  const boundary = resolve(project);
  let nearest: string | undefined;
  for (let directory = start;; directory = dirname(directory)) {
    const memoDirectory = resolve(directory, MEMO_DIRECTORY);
    if (nearest === undefined && isPresent(`${memoDirectory}/${HEADER_FILE}`)) {
      nearest = memoDirectory;
    }
    if (nearest !== undefined && (directory === start || directory === boundary)) return nearest;
    if (isPresent(`${directory}/.git`)) return nearest;
    if (dirname(directory) === directory) return undefined;
  }
}
