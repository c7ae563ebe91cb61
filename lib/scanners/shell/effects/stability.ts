import type { Effect } from "../../../core/workspace.ts";
import type { Call } from "../analysis/call.ts";
import { hasSymbolicValue } from "../analysis/symbolic_values.ts";
import { hasWildcard, isWithin } from "../paths/path_context.ts";
import { hasKnownGitArguments } from "./git_effects.ts";

/** Beyond this many earlier calls, facts are not used. It keeps the check linear. */
const MAX_EARLIER_CALLS = 200;
/** Programs that change no file apart from those in `Call.files`. */
const PREDICTABLE_PROGRAM =
  /^(?:|:|\[|test|true|false|exit|set|cd|pushd|popd|pwd|echo|printf|sleep|date|ls|tree|stat|file|du|df|wc|cat|head|tail|e?grep|rg|cut|tr|sort|diff|cmp|jq|which|basename|dirname|realpath|mkdir|rmdir|rm|cp|mv|touch|tee|find|uniq|nl|sed)$/;
const READ_ONLY_GH = /^(?:api |\w+ (?:view|list|status|checks|diff)(?: |$))/;
const READ_ONLY_GIT =
  /^(?:status|diff|log|show|blame|grep|rev-parse|rev-list|ls-files|merge-base|describe|fetch|push|worktree list|stash (?:list|show)|remote(?: -v|$)|branch(?: (?:-[arv]+|--show-current|--merged|--list)|$))(?: |$)/;
/** These leave no content in the working tree that git cannot restore. */
const COMMITTING_GIT =
  /^(?:switch|checkout|restore|pull|merge|rebase|commit|clean|worktree|branch|tag)$/;
/** These delete refs or move the current branch, but add no commit that only one branch has. */
const REF_PRESERVING_GIT = /^(?:switch|checkout|worktree remove|pull|(?:branch|tag) -[dD])(?: |$)/;

/**
 * Returns true if the workspace's present state decides what `call` does: `effects` describe all of
 * it, and none of `earlierCalls` can change what they would lose.
 */
export function hasStableFacts(
  call: Call,
  effects: readonly Effect[],
  earlierCalls: readonly Call[],
): boolean {
  const { cwd, cwdIfCdFailed, pathContext } = call.context;
  const isCwdKnown = cwdIfCdFailed === undefined ||
    pathContext.fileReader?.getFileKind(cwd) === "directory";
  // The patterns that stand for the results of `find` are approximate.
  const hasExactPaths = !call.files.some(({ path }) =>
    hasSymbolicValue(path) || path.includes("**")
  );
  const hasKnownArguments = call.program !== "git" || call.files.length > 0 ||
    hasKnownGitArguments(call);
  return effects.length > 0 && !call.hasUncertainState && isCwdKnown && hasExactPaths &&
    hasKnownArguments && earlierCalls.length <= MAX_EARLIER_CALLS &&
    !earlierCalls.some((earlier) => effects.some((effect) => mayChangeFacts(earlier, effect)));
}

function mayChangeFacts(call: Call, effect: Effect): boolean {
  if (call.files.some(({ action, path }) => action !== "read" && mayAffect(action, path, effect))) {
    return true;
  }
  // Of git's global options, only one `-C` is applied to the child call.
  const changesRepository = call.program === "git" && (call.getOptionValues("-C").length > 1 ||
    call.args.some((arg) => /^--(?:git-dir|work-tree|output)|^core\.worktree/.test(arg)));
  if (changesRepository) return true;
  if (call.isWrapper || PREDICTABLE_PROGRAM.test(call.program)) return false;
  const commandLine = call.args.join(" ");
  if (call.program !== "git") return call.program !== "gh" || !READ_ONLY_GH.test(commandLine);
  // A new branch or tag only keeps more commits.
  if (/^(?:branch|tag)$/.test(call.args[0]) && call.flags.length === 0) return false;
  if (READ_ONLY_GIT.test(commandLine)) return call.hasFlag("-d", "--delete", "-p", "--prune", "-f");
  if (effect.kind === "git-delete-refs") {
    // A pull can merge into the branch that is about to be deleted, or prune a ref that contains it.
    return effect.newRevision !== undefined || !REF_PRESERVING_GIT.test(commandLine) ||
      call.hasFlag("-b", "-B", "-c", "-C", "--prune");
  }
  // These move HEAD, which changes the meaning of a revision and the set of tracked files.
  const usesRevision = effect.kind === "git-discard" && (effect.revision ?? "HEAD") !== "HEAD";
  return usesRevision || !COMMITTING_GIT.test(call.args[0]) || call.args[1] === "move" ||
    call.hasFlag("--no-commit", "--squash", "--autostash", "-m", "--merge") &&
      call.args[0] !== "commit";
}

function mayAffect(action: string, path: string, effect: Effect): boolean {
  if (path.startsWith("/dev/")) return false;
  if (hasSymbolicValue(path) || action === "link" || /\/\.git(?:ignore)?(?:\/|$)/.test(path)) {
    return true;
  }
  // A deletion only reduces what a later call can lose.
  if (action === "delete" || effect.kind === "git-delete-refs") return false;
  if (!("pattern" in effect)) {
    return !path.startsWith("/tmp/") || effect.directory.startsWith("/tmp/");
  }
  const [left, right] = [path, effect.pattern].map(getLiteralDirectory);
  return isWithin(left, right) || isWithin(right, left);
}

function getLiteralDirectory(pattern: string): string {
  const segments = pattern.split("/");
  const wildcardIndex = segments.findIndex(hasWildcard);
  return wildcardIndex < 0 ? pattern : segments.slice(0, wildcardIndex).join("/") || "/";
}
