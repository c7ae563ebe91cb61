/**
 * The notation of rule patterns. A pattern is a sequence of steps separated by spaces.
 *
 * | Step       | Matches                                                           |
 * | ---------- | ----------------------------------------------------------------- |
 * | `a|b_c|D`  | the word "a", the phrase "b c", or any phrase of the concept D    |
 * | `rule+`    | "rule" or "rules"                                                 |
 * | `a?`, `a*` | "a" at most once, or up to five times                             |
 * | `~3`       | up to three tokens of the same sentence                           |
 * | `!a`, `<a` | a position that "a" does not follow, or does not directly precede |
 * | `&a`       | a position with "a" nearby in the sentence, and not negated       |
 * | `-a`       | a position at which `&a` does not match                           |
 * | `^`, `$`   | a position where an imperative can start, or a clause ends        |
 */
export interface Step {
  kind: "terms" | "gap" | (typeof ASSERTION_KINDS)[keyof typeof ASSERTION_KINDS];
  /** Phrases and concept names. */
  terms: readonly string[];
  /** How many terms, or for a gap how many tokens, the step consumes. */
  minCount: number;
  maxCount: number;
}

/** Each concept's phrases, with white space between phrases and `_` between words. */
export type Lexicon = Readonly<Record<string, string>>;

const ASSERTION_KINDS = {
  "^": "imperative-start",
  "$": "clause-end",
  "!": "not-before",
  "<": "not-after",
  "&": "nearby",
  "-": "not-nearby",
} as const;
const MAX_REPEAT_COUNT = 5;

export function parsePattern(pattern: string): Step[] {
  return pattern.split(" ").map(parseStep);
}

/** Returns one pattern for each of `subjects`, followed by `steps`. */
export function appendSteps(subjects: readonly string[], steps: string): string[] {
  return subjects.map((subject) => `${subject} ${steps}`);
}

/** Splits `list` into terms, expanding each `word+` to its singular and plural. */
export function splitTerms(list: string, separator: string | RegExp): string[] {
  return list.split(separator).flatMap((term) =>
    term.endsWith("+") ? [term.slice(0, -1), `${term.slice(0, -1)}s`] : term || []
  );
}

/** Returns true if `term` names a concept. Concepts are in upper case, and phrases never are. */
export function isConcept(term: string): boolean {
  return term[0] >= "A" && term[0] <= "Z";
}

function parseStep(step: string): Step {
  if (step[0] === "~") return { kind: "gap", terms: [], minCount: 0, maxCount: +step.slice(1) };
  const kind = ASSERTION_KINDS[step[0] as keyof typeof ASSERTION_KINDS];
  if (kind) return { kind, terms: splitTerms(step.slice(1), "|"), minCount: 0, maxCount: 0 };
  const maxCount = step.endsWith("*") ? MAX_REPEAT_COUNT : 1;
  const minCount = maxCount > 1 || step.endsWith("?") ? 0 : 1;
  const terms = splitTerms(minCount === 0 ? step.slice(0, -1) : step, "|");
  return { kind: "terms", terms, minCount, maxCount };
}
