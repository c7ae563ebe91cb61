import type { Budget } from "./budget.ts";

const MAX_NESTING = 8;
/** The budget cost of each generated word, in addition to its length. */
const WORD_COST = 16;

/**
 * Returns each of `prefixes` joined to each of `suffixes`, or only the first pair if over `budget`.
 */
export function combineWords(prefixes: string[], suffixes: string[], budget: Budget): string[] {
  const count = prefixes.length * suffixes.length;
  const sumLengths = (words: string[]) => words.reduce((sum, word) => sum + word.length, 0);
  const getCost = () =>
    count * WORD_COST + sumLengths(prefixes) * suffixes.length +
    sumLengths(suffixes) * prefixes.length;
  if (count === 1 || !budget.tryCharge(getCost())) return [prefixes[0] + suffixes[0]];
  return prefixes.flatMap((prefix) => suffixes.map((suffix) => prefix + suffix));
}

/**
 * Returns the alternatives in `inner`, the text between braces. A range gives its first and last
 * value.
 */
export function expandAlternatives(inner: string, budget: Budget, nesting = 0): string[] {
  const range = /^(\w+)\.\.(\w+)(?:\.\.\d+)?$/.exec(inner);
  if (range !== null) return [range[1], range[2]];
  if (nesting > MAX_NESTING) return [inner];
  const completed: string[][] = [];
  let current = [""];
  let depth = 0;
  let prefix = 0;
  const appendSuffixes = (suffixes: string[], next: number) => {
    current = combineWords(current, suffixes, budget);
    prefix = next;
  };
  for (const { 0: delimiter, index } of `${inner},`.matchAll(/[{},]/g)) {
    const text = inner.slice(prefix, index);
    if (delimiter === "{" && depth++ === 0) appendSuffixes([text], index + 1);
    else if (delimiter === "}" && depth > 0 && --depth === 0) {
      appendSuffixes(expandAlternatives(text, budget, nesting + 1), index + 1);
    } else if (delimiter === "," && depth === 0) {
      appendSuffixes([text], index + 1);
      completed.push(current);
      current = [""];
    }
  }
  return completed.length === 0 ? [inner] : completed.flat();
}
