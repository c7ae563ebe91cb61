import type { Effect } from "../../../core/workspace.ts";
import { type Call, isFlag } from "../analysis/call.ts";
import { hasSymbolicValue } from "../analysis/symbolic_values.ts";

const VALUE_OPTIONS = "-b -B -c -C --orphan -s --source -e --exclude";
/** The options of each subcommand whose meaning the effects below account for. */
const KNOWN_OPTIONS = new Map([
  ["reset", /^(?:--hard|--merge|-q|--quiet)$/],
  ["checkout", /^(?:-[fq]+|--force|--quiet|--detach)$/],
  ["switch", /^(?:-[fq]+|--force|--discard-changes|--quiet|--detach)$/],
  ["restore", /^(?:-[SWq]+|-s|--source(?:=.*)?|--staged|--worktree|--quiet)$/],
  ["rm", /^(?:-[rfq]+|--force|--quiet|--ignore-unmatch)$/],
  ["clean", /^(?:-[dfxXq]+|-e|--exclude(?:=.*)?|--force|--quiet)$/],
  ["branch", /^(?:-[dDfq]+|--delete|--force|--quiet)$/],
  ["tag", /^(?:-d|--delete)$/],
  ["update-ref", /^-d$/],
  ["worktree", /^(?:-f+|--force)$/],
]);

/** Returns the full names of the branches or tags that the git `call` deletes or moves. */
export function listDeletedRefs(call: Call): string[] {
  const [subcommand, ...names] = call.getOperands();
  if (call.program !== "git") return [];
  if (isBranchMove(call)) return [`refs/heads/${names[0]}`];
  if (!call.hasFlag("-d", "-D", "--delete")) return [];
  if (subcommand === "update-ref") {
    return names.slice(0, 1).filter((name) => name.startsWith("refs/"));
  }
  const prefix = subcommand === "branch" ? "refs/heads/" : subcommand === "tag" && "refs/tags/";
  return prefix ? names.map((name) => prefix + name) : [];
}

function isBranchMove(call: Call): boolean {
  return call.args[0] === "branch" && call.hasFlag("-f", "--force") &&
    !call.hasFlag("-d", "-D", "--delete");
}

/** Returns true if `listGitEffects` understands every argument of the git `call`. */
export function hasKnownGitArguments(call: Call): boolean {
  const knownOption = KNOWN_OPTIONS.get(call.args[0]);
  // `git branch` resolves `@{-1}` to a name that is unknown here.
  const hasIndirectName = call.args[0] === "branch" && call.args.some((arg) => arg.includes("@{"));
  return !hasIndirectName && call.flags.every((flag) => knownOption?.test(flag)) &&
    !Object.keys(call.env).some((name) => name.startsWith("GIT_"));
}

/** Returns the effects of a git `call` without global options that can lose data. */
export function listGitEffects(call: Call, otherDeletedRefs: string[]): Effect[] {
  const { args, context: { cwd: directory } } = call;
  if (call.isDryRun || [directory, ...args].some(hasSymbolicValue)) return [];
  const operands = call.getOperands(VALUE_OPTIONS).slice(1);
  const discard = (pathspecs: string[], revision?: string, movesBranch = false): Effect[] =>
    isFlag(revision ?? "")
      ? []
      : [{ kind: "git-discard", directory, pathspecs, revision, movesBranch }];
  const isForced = call.hasFlag("-f", "--force", "--discard-changes");
  switch (args[0]) {
    case "reset":
      return call.hasFlag("--hard", "--merge") ? discard([], operands[0] ?? "HEAD", true) : [];
    case "switch":
      return isForced ? discard([], operands[0] ?? "HEAD") : [];
    case "checkout": {
      const { revision, pathspecs } = parseCheckout(call, operands);
      if (pathspecs.length > 0) return discard(pathspecs, revision);
      return isForced ? discard([], revision ?? "HEAD") : [];
    }
    case "restore": {
      const restoresIndex = call.hasFlag("-S", "--staged");
      if (restoresIndex && !call.hasFlag("-W", "--worktree")) return [];
      const [source = restoresIndex ? "HEAD" : undefined] = call.getOptionValues("-s", "--source");
      return discard(operands, source);
    }
    case "rm":
      return call.hasFlag("--cached", "-n") ? [] : discard(operands, "HEAD");
    case "clean":
      return call.hasFlag("-n")
        ? []
        : [{ kind: "git-clean", directory, args: selectCleanArguments(call) }];
    case "worktree":
      return operands[0] !== "remove" || !isForced ? [] : operands.slice(1).map((path) => (
        { kind: "delete", pattern: call.resolvePath(path), recursive: true, followsLink: false }
      ));
  }
  const refs = listDeletedRefs(call);
  const isChecked = args[0] === "branch" && !call.hasFlag("-D") && !isForced;
  const newRevision = isBranchMove(call) ? operands[1] ?? "HEAD" : undefined;
  return refs.length === 0 || isChecked || isFlag(newRevision ?? "")
    ? []
    : [{ kind: "git-delete-refs", directory, refs, otherDeletedRefs, newRevision }];
}

/** Without `--`, the first operand is a path if it exists or is a pattern, and else a revision. */
function parseCheckout(call: Call, operands: string[]): { revision?: string; pathspecs: string[] } {
  const separator = call.args.indexOf("--");
  const [first] = operands;
  const hasRevision = separator >= 0
    ? operands.length > call.args.length - separator - 1
    : first !== undefined && !/\*|^:/.test(first) &&
      call.context.pathContext.fileReader?.getFileKind(call.resolvePath(first)) === undefined;
  return hasRevision ? { revision: first, pathspecs: operands.slice(1) } : { pathspecs: operands };
}

/** Rebuilds the arguments that select files, so that no other option can cancel the dry run. */
function selectCleanArguments(call: Call): string[] {
  const letters = call.flags.filter((flag) => /^-[a-zA-Z]+$/.test(flag)).join("")
    .replace(/[^dfxX]/g, "");
  return [
    ...[...letters].map((letter) => `-${letter}`),
    ...call.flags.filter((flag) => flag === "--force"),
    ...call.getOptionValues("-e", "--exclude").map((pattern) => `--exclude=${pattern}`),
    "--",
    ...call.getOperands(VALUE_OPTIONS).slice(1),
  ];
}
