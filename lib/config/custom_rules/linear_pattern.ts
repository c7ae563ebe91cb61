import { RE2JS, RE2JSSyntaxException } from "re2js";
import type { Span } from "../../core/scan.ts";
import { type Budget, checkProjectPattern } from "./project_budget.ts";

/** The work to start a search, in characters. */
const SEARCH_OVERHEAD = 8;
/** The work to report a match, which includes redacting and recording it. */
const MATCH_OVERHEAD = 2000;

/** Returns the non-empty matches in `text`. It stops early if `budget` is exhausted. */
export type FindMatches = (text: string, budget?: Budget) => Span[];

/**
 * Compiles `source` with RE2, which matches in linear time. A syntax error names the rule's `field`.
 *
 * @param instructionBudget Given for a project's pattern, which is then matched line by line.
 */
export function compileLinearPattern(
  source: string,
  field: string,
  instructionBudget?: Budget,
): FindMatches {
  if (instructionBudget === undefined) {
    const pattern = compilePattern(source, field);
    return (text) => findSpans(pattern, text);
  }
  checkProjectPattern(source);
  const pattern = instructionBudget.isExhausted ? undefined : compilePattern(source, field);
  if (pattern === undefined || !instructionBudget.charge(pattern.programSize())) {
    throw new Error("the project's patterns are too complex together; shorten their repetitions");
  }
  // Each search can read to the end of its input, so lines keep the cost of a match low.
  return (text, budget) => {
    const spans: Span[] = [];
    for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
      if (budget?.isExhausted) break;
      for (const { start, end } of findSpans(pattern, line, budget)) {
        spans.push({ start: index + start, end: index + end });
      }
    }
    return spans;
  };
}

function findSpans(pattern: RE2JS, text: string, budget?: Budget): Span[] {
  const spans: Span[] = [];
  const matcher = pattern.matcher(text);
  const chargeSearch = (offset: number) =>
    budget?.charge((text.length - offset + SEARCH_OVERHEAD) * pattern.programSize()) ?? true;
  for (let offset = 0; chargeSearch(offset) && matcher.find(); offset = matcher.end()) {
    budget?.charge(MATCH_OVERHEAD);
    if (matcher.end() > matcher.start()) spans.push({ start: matcher.start(), end: matcher.end() });
  }
  return spans;
}

function compilePattern(source: string, field: string): RE2JS {
  try {
    return RE2JS.compile(source);
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    // Its full message quotes the pattern, which may contain a secret.
    throw new Error(
      `"${field}" is not RE2 syntax, which has no look-around or back-references: ${error.getDescription()}`,
    );
  }
}
