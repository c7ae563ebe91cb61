import type { Language } from "../rule.ts";
import { CHINESE } from "./chinese.ts";
import { ENGLISH } from "./english.ts";
import { isConcept, splitTerms } from "./pattern.ts";
import { PhraseTrie } from "./phrase_trie.ts";
import { THEMES } from "./themes.ts";
import { hashToken } from "./token.ts";

/** A phrase that a pattern names, or one language's concept. */
export interface Term {
  /** The concept's name, or undefined for a phrase. */
  concept?: string;
  /** The token count of the term's longest phrase. */
  maxLength: number;
}

/** Term ids fit a `TermSet`. Registering more terms than this is an error. */
export const MAX_TERM_COUNT = 4096;
/** CJK phrases have one token for each character, and need no `_` between them. */
const PHRASE_TOKEN = /[\u3040-\ud7af]|[^_\u3040-\ud7af]+/g;

export const TERMS: Term[] = [];
export const PHRASE_TRIE = new PhraseTrie();
const termIdsByKey = new Map<string, number>();

/** A set of terms. Create sets when a module loads, so that every text is tagged with them. */
export class TermSet {
  readonly termIds: readonly number[];
  readonly maxLength: number;
  readonly #bits = new Int32Array(MAX_TERM_COUNT / 32);

  /** `terms` are phrases, and concepts of the lexicon for `language`. */
  constructor(terms: readonly string[], language: Language) {
    this.termIds = terms.map((term) => {
      const termId = termIdsByKey.get(isConcept(term) ? `${language}:${term}` : term);
      if (termId === undefined && isConcept(term)) {
        throw new Error(`The ${language} lexicon has no concept ${term}`);
      }
      return termId ?? addTerm(term, [term]);
    });
    this.maxLength = Math.max(0, ...this.termIds.map((termId) => TERMS[termId].maxLength));
    for (const termId of this.termIds) this.#bits[termId >> 5] |= 1 << termId;
  }

  has(termId: number): boolean {
    return (this.#bits[termId >> 5] & 1 << termId) !== 0;
  }
}

/** Returns the set of `terms` in each language. */
export function createTermSets(...terms: string[]): Record<Language, TermSet> {
  return { en: new TermSet(terms, "en"), zh: new TermSet(terms, "zh") };
}

function addTerm(key: string, phrases: string[], concept?: string): number {
  const termId = TERMS.length;
  if (termId === MAX_TERM_COUNT) throw new Error(`Cannot add "${key}": too many terms`);
  let maxLength = 0;
  for (const phrase of phrases) {
    const tokens = phrase.match(PHRASE_TOKEN)!;
    PHRASE_TRIE.addPhrase(tokens.map(hashToken), termId);
    maxLength = Math.max(maxLength, tokens.length);
  }
  TERMS.push({ concept, maxLength });
  termIdsByKey.set(key, termId);
  return termId;
}

/** The term `%identifier`, which every token spelled as code has. */
export const IDENTIFIER_TERM_ID = addTerm("%identifier", ["%identifier"]);

for (const [name, lexicon] of Object.entries({ en: ENGLISH, zh: CHINESE, theme: THEMES })) {
  for (const [concept, phrases] of Object.entries(lexicon)) {
    addTerm(`${name}:${concept}`, splitTerms(phrases, /\s+/), concept);
  }
}
