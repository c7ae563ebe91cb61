import { type Call, isFlag } from "./call.ts";
import { createSymbolicValue } from "./symbolic_values.ts";

/** If roots times names exceed this many characters, the names are replaced by `*`. */
const MAX_PRODUCT = 100_000;
const EXEC_ACTION = /^-(?:exec|execdir|ok|okdir)$/;
const FILTER_TEST =
  /^-(?:[acm](?:time|min)|newer\w*|size|user|group|perm|inum|links|i?regex|xtype)$/;
const FD_VALUE_OPTIONS = "-e --extension -t --type -E --exclude -d --max-depth --changed-before -S";

export interface Search {
  /** Glob patterns for the matching files, with `**` for any depth. */
  patterns: string[];
  /** The commands to run on each match, with `{}` not yet substituted. */
  commands: string[][];
  deletes: boolean;
}

/** Parses the arguments of a `find` or `fd` call. */
export function parseSearch(call: Call): Search {
  return call.program === "fd" ? parseFdArguments(call) : parseFindArguments(call.args);
}

function parseFindArguments(args: readonly string[]): Search {
  const roots: string[] = [];
  const commands: string[][] = [];
  let names: string[] = [];
  let defaultName = "*";
  let deletes = false;
  let index = 0;
  while (/^-[HLPEXdsx]$/.test(args[index] ?? "")) index++;
  while (index < args.length && !/^[-(!]/.test(args[index])) roots.push(args[index++]);
  for (; index < args.length; index++) {
    const arg = args[index];
    const isNegated = args[index - 1] === "!" || args[index - 1] === "-not";
    if (EXEC_ACTION.test(arg)) {
      const start = ++index;
      while (index < args.length && args[index] !== ";" && args[index] !== "+") index++;
      commands.push(args.slice(start, index));
    } else if (/^-i?(?:name|path|wholename)$/.test(arg)) {
      const pattern = args[++index] ?? "";
      if (isNegated) continue;
      const name = pattern.replace(/^[.*]\//, "");
      // Consecutive tests must both match, and a path test is more specific than a name test.
      const isConjunction = names.length === 1 && /^-i?(?:name|path)$/.test(args[index - 3] ?? "");
      if (!isConjunction) names.push(name);
      else if (arg.endsWith("path")) names = [name];
    } else if (arg === "-prune" && /^-or?$/.test(args[index + 1] ?? "")) names = [];
    else if (arg === "-delete") {
      deletes = true;
      // Tests in another branch, or after the action, do not restrict it.
      if (args[index - 1] === "-o") names = [];
      if (names.length === 0 && defaultName === "*") break;
    } else if (!isNegated && (arg === "-empty" || arg === "-xtype")) {
      defaultName = createSymbolicValue("empty");
    } else if (FILTER_TEST.test(arg) && defaultName === "*") {
      defaultName = createSymbolicValue("value");
    }
  }
  const onlyEmpty = defaultName === createSymbolicValue("empty");
  return {
    patterns: createSearchPatterns(roots, names.length === 0 || onlyEmpty ? [defaultName] : names),
    commands,
    deletes,
  };
}

function parseFdArguments(call: Call): Search {
  const start = call.args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const command = start < 0 ? [] : call.args.slice(start + 1);
  const operands = call.getOperands(FD_VALUE_OPTIONS);
  const searchOperandCount = operands.length - command.filter((word) => !isFlag(word)).length;
  const [pattern = ".", ...roots] = operands.slice(0, searchOperandCount);
  const extensions = call.getOptionValues("-e", "--extension").map((extension) => `*.${extension}`);
  const name = pattern === "." ? "*" : pattern.replace(/[\\^$]/g, "");
  return {
    patterns: createSearchPatterns(roots, extensions.length > 0 ? extensions : [name]),
    commands: start < 0 ? [] : [command.includes("{}") ? command : [...command, "{}"]],
    deletes: false,
  };
}

function createSearchPatterns(roots: string[], names: string[]): string[] {
  const directories = roots.length === 0 ? ["."] : roots;
  const patterns = directories.join().length * names.join().length > MAX_PRODUCT ? ["*"] : names;
  return directories.flatMap((directory) => patterns.map((name) => `${directory}/**/${name}`));
}
