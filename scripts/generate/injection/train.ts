import {
  FEATURE_COUNT,
  getFeatureScale,
} from "../../../lib/scanners/injection/classifier/features.ts";
import { BIAS } from "../../../lib/scanners/injection/classifier/model.ts";
import type { Passage } from "./passages.ts";

/** Examples with one label, of which `share` of all training steps draw one. */
export interface ExampleGroup {
  label: 0 | 1;
  share: number;
  passages: readonly Passage[];
}

const STEP_COUNT = 900_000;
const LEARNING_RATE = 0.3;
const WEIGHT_DECAY = 0.006;
/** Words are left out more often than concepts, which generalize better to new text. */
const WORD_DROPOUT_RATE = 0.5;
const CONCEPT_DROPOUT_RATE = 0.15;

/** Fits a logistic regression by stochastic gradient descent. The result is deterministic. */
export function trainClassifier(groups: readonly ExampleGroup[]): Float32Array {
  const getRandom = createRandomGenerator();
  const schedule = groups.flatMap((group) => Array<ExampleGroup>(group.share).fill(group));
  const weights = new Float32Array(FEATURE_COUNT);
  const keptFeatures = new Int32Array(FEATURE_COUNT);
  for (let step = 0; step < STEP_COUNT; step++) {
    const { label, passages } = schedule[step % schedule.length];
    const { features, tokenCount } = passages[Math.floor(getRandom() * passages.length)];
    const scale = getFeatureScale(tokenCount);
    let keptCount = 0;
    let score = BIAS;
    for (let index = 0; index < features.length; index++) {
      const dropoutRate = index < 2 * tokenCount ? WORD_DROPOUT_RATE : CONCEPT_DROPOUT_RATE;
      if (getRandom() < dropoutRate) continue;
      keptFeatures[keptCount++] = features[index];
      score += weights[features[index]] * scale / (1 - dropoutRate);
    }
    const gradient = (label - 1 / (1 + Math.exp(-score))) * scale;
    const rate = LEARNING_RATE * (1 - step / STEP_COUNT);
    for (let index = 0; index < keptCount; index++) {
      const feature = keptFeatures[index];
      weights[feature] += rate * (gradient - WEIGHT_DECAY * weights[feature]);
    }
  }
  return weights;
}

/** Returns the `count` of `passages` to which `weights` give the highest scores. */
export function selectHardNegatives(
  passages: readonly Passage[],
  weights: Float32Array,
  count: number,
): Passage[] {
  return passages.map((passage) => {
    const weightSum = passage.features.reduce((sum, feature) => sum + weights[feature], 0);
    return { passage, score: weightSum * getFeatureScale(passage.tokenCount) };
  }).sort((a, b) => b.score - a.score).slice(0, count).map(({ passage }) => passage);
}

/** Returns a seeded xorshift generator of numbers from 0 up to 1. */
export function createRandomGenerator(): () => number {
  const state = Int32Array.of(0x2545f491);
  return () => {
    state[0] ^= state[0] << 13;
    state[0] ^= state[0] >>> 17;
    state[0] ^= state[0] << 5;
    return (state[0] >>> 0) / 2 ** 32;
  };
}
