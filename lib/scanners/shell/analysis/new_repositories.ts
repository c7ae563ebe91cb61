import { categorizePath } from "../paths/categories.ts";
import type { Call } from "./call.ts";
import { listCreatedPaths } from "./created_paths.ts";

/** Tracks the work trees that a command creates, in which git has no earlier work to discard. */
export class NewRepositories {
  readonly #roots = new Set<string>();
  /** Directories in which `git switch --orphan` has just emptied the index. */
  readonly #emptiedRoots = new Set<string>();

  /** Records the work tree that the git `call` creates, and returns true if it acts on such a one. */
  trackCall(call: Call): boolean {
    const { pathContext, cwdIfCdFailed } = call.context;
    const directory = call.resolvePath(call.args[0] === "-C" ? call.args[1] ?? "." : ".");
    const [subcommand, action, path = "."] = call.getOperands("-C -b -B");
    const isWorktreeCommand = subcommand === "worktree";
    const createdPaths = isWorktreeCommand && action === "add"
      ? [call.resolvePath(path)]
      : subcommand === "clone"
      ? listCreatedPaths(call)
      : [];
    for (const root of createdPaths) {
      // If the directory exists, creating it fails and later calls act on the existing one.
      const isNew = pathContext.fileReader === undefined
        ? categorizePath(root, pathContext) === "disposable"
        : pathContext.fileReader.getFileKind(root) === undefined;
      if (isNew) this.#roots.add(root);
    }
    const hasEmptyIndex = this.#emptiedRoots.delete(directory);
    if (subcommand === "switch" && call.hasFlag("--orphan")) this.#emptiedRoots.add(directory);
    return cwdIfCdFailed === undefined && !call.hasUncertainState &&
      (this.#roots.has(isWorktreeCommand ? call.resolvePath(path) : directory) ||
        (hasEmptyIndex && subcommand === "rm"));
  }
}
