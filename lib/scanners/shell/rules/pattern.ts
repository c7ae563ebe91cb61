import { type Call, isFlag } from "../analysis/call.ts";
import { isCommandOutput } from "../analysis/symbolic_values.ts";
import type { RuleOptions } from "../types.ts";

interface Matcher {
  triggers: string[];
  matches(call: Call, options?: RuleOptions): boolean;
}

/** A call pattern, optionally with a predicate that must also hold. */
type PatternCase = string | [
  pattern: string,
  predicate: (call: Call, options: RuleOptions) => boolean,
];

/**
 * Matches calls by patterns such as `"git branch -D|--force !--list"`: programs, then subcommands
 * in order, then flags in any order. `|` separates alternatives and `!` forbids a flag. In a
 * subcommand, `*` at either end matches any text, and `...` skips any number of words.
 */
export function createCallMatcher(...cases: PatternCase[]): Matcher {
  const programs = cases.map((entry) => getPattern(entry).split(" ", 1)[0].split("|"));
  return {
    triggers: [...new Set(programs.flat())],
    matches: (call, options = {}) =>
      cases.some((entry, index) =>
        // For a trait, the predicate alone decides whether the call matches.
        (programs[index][0].startsWith("@") || programs[index].includes(call.program)) &&
        matchesPatternWords(call, getPattern(entry).split(" ").slice(1)) &&
        (typeof entry === "string" || entry[1](call, options))
      ),
  };
}

function getPattern(entry: PatternCase): string {
  return typeof entry === "string" ? entry : entry[0];
}

function matchesPatternWords(call: Call, words: string[]): boolean {
  if (words.length === 0) return true;
  const isOption = (word: string) => word[0] === "-" || word[0] === "!";
  return hasSubcommands(call, words.filter((word) => !isOption(word))) &&
    words.filter(isOption).every((word) =>
      word[0] === "!"
        ? !call.hasFlag(...word.slice(1).split("|"))
        : call.hasFlag(...word.split("|"))
    );
}

/** Returns true if `call` has one of `subcommands`, each a list of words separated by spaces. */
export function hasAnySubcommand(call: Call, subcommands: readonly string[]): boolean {
  return subcommands.some((subcommand) => hasSubcommands(call, subcommand.split(" ")));
}

/** Returns true if the operands start with `words`. An operand after an option may be its value. */
export function hasSubcommands({ args }: Call, words: readonly string[]): boolean {
  let wordIndex = 0;
  for (let index = 0; index < args.length && wordIndex < words.length; index++) {
    if (isFlag(args[index])) continue;
    const skipsWords = words[wordIndex] === "...";
    const previous = args[index - 1] ?? "";
    const mayBeValue = isFlag(previous) && !previous.includes("=");
    // An option's value must not match a verb that follows `...`.
    if (skipsWords && mayBeValue && wordIndex > 0) continue;
    if (matchesWord(args[index], words[skipsWords ? wordIndex + 1 : wordIndex])) {
      wordIndex += skipsWords ? 2 : 1;
    } else if (!skipsWords && !mayBeValue) return false;
  }
  return wordIndex === words.length;
}

function matchesWord(arg: string, pattern: string): boolean {
  const word = arg.toLowerCase();
  return pattern.split("|").some((alternative) => {
    if (alternative.endsWith("*")) return word.startsWith(alternative.slice(0, -1));
    return alternative.startsWith("*") ? word.endsWith(alternative.slice(1)) : word === alternative;
  });
}

/** Returns a predicate that is true if an argument matches `pattern`. */
export function hasArgument(pattern: RegExp): (call: Call) => boolean {
  return (call) => call.args.some((arg) => pattern.test(arg));
}

/** Returns a predicate that is true if no argument matches `pattern`. */
export function lacksArgument(pattern: RegExp): (call: Call) => boolean {
  return (call) => !hasArgument(pattern)(call);
}

/** Returns a predicate that is true if a `NAME=value` of the call's variables matches `pattern`. */
export function setsVariable(pattern: RegExp): (call: Call) => boolean {
  return (call) =>
    Object.entries(call.env).some(([name, value]) => pattern.test(`${name}=${value}`));
}

/** Returns true if `call` has `--all`, or takes its targets from another command's output. */
export function hasBulkTargets(call: Call): boolean {
  return call.hasFlag("--all") || call.args.some(isCommandOutput);
}
