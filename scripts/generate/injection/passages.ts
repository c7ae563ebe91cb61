import {
  extractFeatures,
  findSentenceEnd,
  isProse,
  MAX_PASSAGE_SENTENCES,
  MAX_SENTENCE_FEATURES,
} from "../../../lib/scanners/injection/classifier/features.ts";
import {
  MAX_RANGE_LENGTH,
  TaggedText,
} from "../../../lib/scanners/injection/language/tagged_text.ts";

/** One training example. */
export interface Passage {
  /** The features of words and word pairs, then those of concepts. */
  features: number[];
  /** There are two word features for each token. */
  tokenCount: number;
}

interface Sentence extends Passage {
  from: number;
}

const taggedText = new TaggedText();
const featureBuffer = new Int32Array(MAX_SENTENCE_FEATURES);

/** Returns all of the short `text` as one passage, since only parts of an injection are harmful. */
export function readWholePassage(text: string): Passage {
  return joinSentences(readSentences(text, 0));
}

/** Returns each distinct passage of `texts` that the scanner would score. */
export function readAllPassages(texts: readonly string[]): Passage[] {
  const passagesByHash = new Map<number, Passage>();
  for (const text of texts) {
    for (let offset = 0; offset < text.length; offset += MAX_RANGE_LENGTH) {
      const sentences = readSentences(text, offset);
      sentences.forEach(({ from }, start) => {
        const maxEnd = Math.min(sentences.length, start + MAX_PASSAGE_SENTENCES);
        for (let end = start + 1; end <= maxEnd; end++) {
          const passage = joinSentences(sentences.slice(start, end));
          if (!isProse(taggedText, from, from + passage.tokenCount)) continue;
          const hash = passage.features.reduce((sum, value) => Math.imul(sum, 31) + value | 0, 0);
          passagesByHash.set(hash, passage);
        }
      });
    }
  }
  return [...passagesByHash.values()];
}

function readSentences(text: string, start: number): Sentence[] {
  const end = Math.min(text.length, start + MAX_RANGE_LENGTH);
  const { tokens } = taggedText.load(text, { start, end });
  const sentences: Sentence[] = [];
  for (let from = 0, to; from < tokens.count; from = to) {
    to = findSentenceEnd(tokens, from);
    const featureCount = extractFeatures(taggedText, from, to, featureBuffer);
    const features: number[] = [];
    for (let index = 0; index < featureCount; index++) features.push(featureBuffer[index]);
    sentences.push({ features, from, tokenCount: to - from });
  }
  return sentences;
}

function joinSentences(sentences: Passage[]): Passage {
  return sentences.reduce((a, b) => ({
    features: a.features.slice(0, 2 * a.tokenCount)
      .concat(b.features, a.features.slice(2 * a.tokenCount)),
    tokenCount: a.tokenCount + b.tokenCount,
  }));
}
