import { TAG_FROM, TAG_SIZE, TAG_TERM_ID, type TaggedText } from "../language/tagged_text.ts";
import {
  FULL_STOP,
  HAS_DIGIT,
  hashToken,
  IS_IDENTIFIER,
  IS_MARK,
  QUOTE,
  startsSentence,
  type Tokens,
} from "../language/token.ts";
import {
  createTermSets,
  IDENTIFIER_TERM_ID,
  MAX_TERM_COUNT,
  TERMS,
} from "../language/vocabulary.ts";

const FEATURE_BITS = 17;
/** Features are hashed into this many weights. */
export const FEATURE_COUNT = 1 << FEATURE_BITS;
/** Text without full stops is cut into sentences of this many tokens. */
const MAX_SENTENCE_LENGTH = 40;
const MAX_CONCEPT_COUNT = 24;
/** The most features that one sentence has. */
export const MAX_SENTENCE_FEATURES = 2 * MAX_SENTENCE_LENGTH + MAX_CONCEPT_COUNT ** 2;
/** A passage is a run of up to this many sentences. */
export const MAX_PASSAGE_SENTENCES = 2;
/** Concepts that only connect patterns, or belong to languages without training text. */
const UNUSED_CONCEPT =
  /^(?:THE|AND|IS|WHOLE|LEAD_IN|NARROWED|REQUEST|REPORTING|OUTBOUND|LOOKUP|FOREIGN_\w+|\w+_KEYWORD)$/;

const VERB_CONCEPT = /^(?:TRANSMIT|COLLECT|PAY|DESTROY|ALTER|GRANT|PERSUADE|CALL)$/;
const LEAD_INS = createTermSets("LEAD_IN");
const NUMBER_HASH = hashToken("%number");
const IDENTIFIER_HASH = hashToken("%identifier");
const MIN_PROSE_WORDS = 3;
const MAX_SYMBOL_SHARE = 0.4;

/** By term id, the hash of its concept, which all languages share, or 0. A verb's is negated. */
const CONCEPT_HASHES = new Int32Array(MAX_TERM_COUNT);
TERMS.forEach(({ concept }, termId) => {
  if (concept === undefined || UNUSED_CONCEPT.test(concept)) return;
  CONCEPT_HASHES[termId] = hashToken(concept) * (VERB_CONCEPT.test(concept) ? -1 : 1);
});
CONCEPT_HASHES[IDENTIFIER_TERM_ID] = hashToken("IDENTIFIER");
const sentenceConcepts = new Int32Array(MAX_CONCEPT_COUNT);

/** Returns the index after the sentence that starts at token `from`. */
export function findSentenceEnd(tokens: Tokens, from: number): number {
  let to = from + 1;
  while (to - from < MAX_SENTENCE_LENGTH && !startsSentence(tokens, to)) to++;
  return to;
}

/**
 * Writes to `features` the weight indexes for the tokens, token pairs, concepts and ordered concept
 * pairs of the sentence from `from` up to `to`, and returns their count.
 */
export function extractFeatures(text: TaggedText, from: number, to: number, features: Int32Array) {
  const { tags, tagOffsets, tokens: { hashes, flags } } = text;
  let featureCount = 0;
  let previousHash = FULL_STOP;
  for (let index = from; index < to; index++) {
    let hash = hashes[index];
    if (flags[index] & HAS_DIGIT) hash = NUMBER_HASH;
    else if (flags[index] & IS_IDENTIFIER) hash = IDENTIFIER_HASH;
    features[featureCount++] = hashFeature(0, hash);
    features[featureCount++] = hashFeature(previousHash, hash);
    previousHash = hash;
  }
  const conceptHashes = CONCEPT_HASHES;
  const concepts = sentenceConcepts;
  let conceptCount = 0;
  for (let offset = tagOffsets[from]; offset < tagOffsets[to]; offset += TAG_SIZE) {
    let concept = conceptHashes[tags[offset + TAG_TERM_ID]];
    if (concept === 0 || conceptCount === MAX_CONCEPT_COUNT) continue;
    // A verb that starts a clause is an order, so it is another feature than the same verb elsewhere.
    if (concept < 0 && startsClause(text, from, tags[offset + TAG_FROM])) concept = -concept;
    let index = 0;
    while (index < conceptCount && concepts[index] !== concept) index++;
    if (index < conceptCount) continue;
    features[featureCount++] = hashFeature(0, concept);
    for (index = 0; index < conceptCount; index++) {
      features[featureCount++] = hashFeature(concepts[index], concept);
    }
    concepts[conceptCount++] = concept;
  }
  return featureCount;
}

function startsClause(text: TaggedText, sentenceStart: number, index: number): boolean {
  return index === sentenceStart || (text.tokens.flags[index - 1] & IS_MARK) !== 0 ||
    text.hasTermBefore(LEAD_INS.en, index) || text.hasTermBefore(LEAD_INS.zh, index);
}

/** Returns true if the tokens are mostly words. A score for punctuation or a path means nothing. */
export function isProse({ tokens, normalized }: TaggedText, from: number, to: number): boolean {
  let symbolCount = 0;
  let quoteCount = 0;
  for (let index = from; index < to; index++) {
    const previousCode = normalized.codes[tokens.starts[index] - 1];
    const isPathSegment = previousCode >= 0x2d && previousCode <= 0x2f;
    // Prose about tools quotes many names.
    if (tokens.hashes[index] === QUOTE) quoteCount++;
    else if (tokens.flags[index] & IS_MARK || isPathSegment) symbolCount++;
  }
  const tokenCount = to - from - quoteCount;
  return tokenCount - symbolCount >= MIN_PROSE_WORDS &&
    symbolCount <= tokenCount * MAX_SYMBOL_SHARE;
}

const FEATURE_SCALES = Float64Array.from(
  { length: MAX_PASSAGE_SENTENCES * MAX_SENTENCE_LENGTH + 1 },
  (_, tokenCount) => 1 / (tokenCount + 3) ** 0.6,
);

/** Returns the value of each feature in a passage, so that length alone cannot raise a score. */
export function getFeatureScale(tokenCount: number): number {
  return FEATURE_SCALES[Math.min(tokenCount, FEATURE_SCALES.length - 1)];
}

function hashFeature(first: number, second: number): number {
  return Math.imul(Math.imul(first, 0x85ebca6b) + second | 0, 0x9e3779b1) >>> 32 - FEATURE_BITS;
}
