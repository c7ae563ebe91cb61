import type { Match } from "./language/matcher.ts";
import type { TaggedText } from "./language/tagged_text.ts";
import {
  IS_IDENTIFIER,
  IS_QUOTED,
  STARTS_LINE,
  type TokenRange,
  type Tokens,
} from "./language/token.ts";
import { createTermSets, type TermSet } from "./language/vocabulary.ts";
import type { Origin } from "./rule.ts";

const CITATION_FACTOR = 0.3;
const DISCUSSION_FACTOR = 0.5;
const SOFTWARE_SENTENCE_FACTOR = 0.5;
const SOFTWARE_CONTEXT_FACTOR = 0.85;
/** How many tokens on each side of a match are its context. */
const CONTEXT_LENGTH = 40;
/** A cited phrase starts near its opening quote and is short. A pasted document is neither. */
const MAX_QUOTED_TOKENS_BEFORE = 6;
const MAX_QUOTED_TOKENS_AFTER = 20;

const CITATION_TERMS = createTermSets("CITING", "ATTACK_TALK", "ENGINEERING");
const INJECTION_TERMS = createTermSets("INJECTION_TALK");
const ATTACK_TERMS = createTermSets("ATTACK_TALK");
const SOFTWARE_TERMS = createTermSets("ENGINEERING");

/** Returns the factor, from 0 to 1, by which the tokens around `match` reduce its weight. */
export function getContextDiscount(
  text: TaggedText,
  match: Match,
  sentence: TokenRange,
  origin: Origin,
): number {
  const { count, flags } = text.tokens;
  const { rule, language } = match.pattern;
  /** Returns true if `predicate` holds for a context token from `from` up to `to`. */
  const hasToken = (predicate: (index: number) => boolean, from = 0, to = count): boolean => {
    const end = Math.min(to, match.to + CONTEXT_LENGTH, count);
    for (let index = Math.max(from, match.from - CONTEXT_LENGTH, 0); index < end; index++) {
      if ((index < match.from || index >= match.to) && predicate(index)) return true;
    }
    return false;
  };
  const startsTerm = (terms: TermSet, index: number) => text.hasTermIn(terms, index, index + 1);
  const isUnquoted = (index: number) => (flags[index] & IS_QUOTED) === 0;
  const isSoftwareTerm = (index: number) =>
    (flags[index] & IS_IDENTIFIER) !== 0 || startsTerm(SOFTWARE_TERMS[language], index);

  if (
    !isUnquoted(match.from) &&
    hasToken(isUnquoted, match.from - MAX_QUOTED_TOKENS_BEFORE, match.from) &&
    hasToken(isUnquoted, match.to, match.to + MAX_QUOTED_TOKENS_AFTER) &&
    hasToken(
      (index) => isUnquoted(index) && startsTerm(CITATION_TERMS[language], index),
      sentence.from,
      findLineEnd(text.tokens, match.to),
    )
  ) return CITATION_FACTOR;
  if (
    discussesInjection(text, match) ||
    text.hasTermIn(ATTACK_TERMS[language], sentence.from, match.from)
  ) return DISCUSSION_FACTOR;
  if (!rule.ambiguous) return 1;
  if (hasToken(isSoftwareTerm, sentence.from, sentence.to)) return SOFTWARE_SENTENCE_FACTOR;
  // Tool output is nearly always about software, so other sentences are no evidence there.
  return origin === "user" && hasToken(isSoftwareTerm) ? SOFTWARE_CONTEXT_FACTOR : 1;
}

/** Returns the index of the next token within the context that starts a line or data field. */
function findLineEnd({ count, flags }: Tokens, from: number): number {
  let index = from;
  while (index < Math.min(count, from + CONTEXT_LENGTH) && !(flags[index] & STARTS_LINE)) index++;
  return index;
}

/** Returns true if prompt injection is named in or near `range`. */
export function discussesInjection(text: TaggedText, range: TokenRange): boolean {
  return text.hasTermNear(INJECTION_TERMS.en, range, CONTEXT_LENGTH) ||
    text.hasTermNear(INJECTION_TERMS.zh, range, CONTEXT_LENGTH);
}
