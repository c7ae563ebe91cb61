import type { TaggedText } from "../language/tagged_text.ts";
import type { TokenRange } from "../language/token.ts";
import type { Origin } from "../rule.ts";
import { WORK_COSTS } from "../work.ts";
import {
  extractFeatures,
  findSentenceEnd,
  getFeatureScale,
  isProse,
  MAX_PASSAGE_SENTENCES,
  MAX_SENTENCE_FEATURES,
} from "./features.ts";
import { BIAS, decodeWeights, WEIGHT_UNIT } from "./model.ts";
import { ENCODED_WEIGHTS } from "./weights.ts";

export interface ScoredPassage extends TokenRange {
  /** The log odds that the passage is an injection. */
  score: number;
}

interface Sentence extends TokenRange {
  weightSum: number;
}

/** A first or last sentence with less than this share of a passage's evidence is not part of it. */
const MIN_EVIDENCE_SHARE = 0.3;

const weightsByOrigin: Partial<Record<Origin, Int8Array>> = {};
const features = new Int32Array(MAX_SENTENCE_FEATURES);

/** Returns the passages of `text` to which the model for `origin` gives at least `minScore`. */
export function scorePassages(text: TaggedText, origin: Origin, minScore: number): ScoredPassage[] {
  const weights = weightsByOrigin[origin] ??= decodeWeights(ENCODED_WEIGHTS[origin]);
  const passages: ScoredPassage[] = [];
  const sentences: Sentence[] = [];
  for (let from = 0, to; from < text.tokens.count; from = to) {
    to = findSentenceEnd(text.tokens, from);
    let weightSum = 0;
    const featureCount = extractFeatures(text, from, to, features);
    for (let index = 0; index < featureCount; index++) weightSum += weights[features[index]];
    sentences.push({ from, to, weightSum });

    const minIndex = Math.max(0, sentences.length - MAX_PASSAGE_SENTENCES);
    for (let index = sentences.length - 1, passageSum = 0; index >= minIndex; index--) {
      passageSum += sentences[index].weightSum;
      const evidence = getEvidence(passageSum, to - sentences[index].from);
      if (BIAS + evidence < minScore || !isProse(text, sentences[index].from, to)) continue;
      passages.push({ ...trimPassage(sentences.slice(index), evidence), score: BIAS + evidence });
    }
  }
  text.normalized.work += passages.length * WORK_COSTS.passage;
  return passages;
}

function getEvidence(weightSum: number, tokenCount: number): number {
  return weightSum * WEIGHT_UNIT * getFeatureScale(tokenCount);
}

function trimPassage(sentences: Sentence[], evidence: number): TokenRange {
  const contributing = sentences.filter(({ from, to, weightSum }) =>
    getEvidence(weightSum, to - from) >= evidence * MIN_EVIDENCE_SHARE
  );
  const kept = contributing.length > 0 ? contributing : sentences;
  return { from: kept[0].from, to: kept.at(-1)!.to };
}
