import { parseArgs } from "@std/cli";
import { resolve } from "pathe";

/** One program execution. For git, `args` starts with the subcommand. */
export interface ProgramCall {
  program: string;
  args: readonly string[];
  directory: string;
}

/** A git call that changes what the next commit holds, makes a commit, or pushes commits. */
export type GitStep =
  & { directory: string }
  & (
    | { kind: "stage"; pathspecs: string[]; includes: "modified" | "untracked" | "ignored" }
    | { kind: "unstage"; pathspecs: string[] }
    /** With `pathspecs`, the work tree's versions of those tracked files are committed too. */
    | { kind: "commit"; pathspecs?: string[]; includesIndex: boolean }
    | { kind: "push"; revisions: string[] }
  );

/** The shell analysis writes a value that it cannot know with private-use characters. */
const UNKNOWN_VALUE = /\p{Co}/u;
const WHOLE_TREE = [":/"];
const MESSAGE_OPTIONS = "m message F file C c reuse-message reedit-message t template";
/** For each subcommand, the options that take a value. */
const VALUE_OPTIONS: Record<string, string> = {
  commit: `${MESSAGE_OPTIONS} author date cleanup fixup squash trailer`,
  push: "o push-option repo receive-pack exec",
  restore: "s source",
};

/** Returns the step that `call` is, or undefined if it is another program or subcommand. */
export function parseGitStep({ program, args, directory }: ProgramCall): GitStep | undefined {
  if (program === "gh" && args[0] === "repo" && args[1] === "create" && args.includes("--push")) {
    const { source = "." } = parseArgs([...args], { string: ["source"], alias: { source: "s" } });
    return { kind: "push", revisions: ["HEAD"], directory: resolve(directory, String(source)) };
  }
  if (program !== "git") return undefined;
  const [subcommand, ...subcommandArgs] = args;
  const { flags, operands } = splitArguments(subcommandArgs, VALUE_OPTIONS[subcommand]);
  const hasFlag = (...names: string[]) => names.some((name) => flags.has(name));
  if (hasFlag("dry-run", "help") || subcommand !== "commit" && hasFlag("n")) return undefined;
  const isUnknown = operands.some((operand) => UNKNOWN_VALUE.test(operand));
  if (isUnknown && ["reset", "restore", "rm"].includes(subcommand)) return undefined;
  const pathspecs = operands.length > 0 && !isUnknown ? operands : WHOLE_TREE;
  switch (subcommand) {
    case "add":
    case "stage": {
      const untracked = hasFlag("f", "force") ? "ignored" : "untracked";
      const includes = hasFlag("u", "update") ? "modified" : untracked;
      return { kind: "stage", directory, pathspecs, includes };
    }
    case "reset":
      return hasFlag("soft") ? undefined : {
        kind: "unstage",
        directory,
        pathspecs: operands.join() === "HEAD" ? WHOLE_TREE : pathspecs,
      };
    case "restore":
      return hasFlag("S", "staged") ? { kind: "unstage", directory, pathspecs } : undefined;
    case "rm":
      return { kind: "unstage", directory, pathspecs };
    case "commit":
      return {
        kind: "commit",
        directory,
        pathspecs: operands.length > 0 || hasFlag("a", "all") ? pathspecs : undefined,
        includesIndex: operands.length === 0 || hasFlag("i", "include"),
      };
    case "push": {
      if (hasFlag("d", "delete")) return undefined;
      const sources = operands.slice(1).map((refspec) => refspec.replace(/^\+|:.*/g, ""));
      const sets = [
        ...hasFlag("all", "branches", "mirror") ? ["--branches"] : [],
        ...hasFlag("tags", "mirror") ? ["--tags"] : [],
      ];
      // An empty source deletes a branch. Git would read one with a dash as an option.
      const named = sources.filter((source) => /^[^-]/.test(source) && source !== "tag");
      const revisions = sources.length + sets.length === 0 ? ["HEAD"] : [...sets, ...named];
      return revisions.length === 0 ? undefined : { kind: "push", directory, revisions };
    }
  }
}

/** Git's options are not declared here, so each one outside `valueOptions` is taken as a flag. */
function splitArguments(
  args: readonly string[],
  valueOptions = "",
): { flags: Set<string>; operands: string[] } {
  const takesValue = (name: string) => valueOptions.split(" ").includes(name);
  const flags = new Set<string>();
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    if (arg === "--") return { flags, operands: operands.concat(args.slice(index + 1)) };
    if (!/^-./.test(arg)) {
      operands.push(arg);
      continue;
    }
    const names = arg.startsWith("--") ? [arg.slice(2)] : [...arg.slice(1)];
    const valueIndex = names.findIndex(takesValue);
    for (const name of valueIndex < 0 ? names : names.slice(0, valueIndex)) flags.add(name);
    if (valueIndex === names.length - 1) index++;
  }
  return { flags, operands };
}
