import type { InjectionRule, Language } from "../rule.ts";
import { WORK_COSTS } from "../work.ts";
import { parsePattern, type Step } from "./pattern.ts";
import { TAG_SIZE, TAG_TERM_ID, TAG_TO, type TaggedText } from "./tagged_text.ts";
import {
  findSentence,
  FOLLOWS_NEWLINE,
  FULL_STOP,
  IS_MARK,
  STARTS_LINE,
  STARTS_PHRASE,
  type TokenRange,
} from "./token.ts";
import { createTermSets, TermSet } from "./vocabulary.ts";

interface CompiledStep extends Omit<Step, "terms"> {
  terms: TermSet;
  /** The most tokens that the steps before this one can consume. */
  maxPrefixLength: number;
}

export interface Pattern {
  rule: InjectionRule;
  language: Language;
  steps: CompiledStep[];
  /** The steps of which every match contains a term. */
  requiredSteps: CompiledStep[];
}

export interface Match extends TokenRange {
  pattern: Pattern;
}

/** How many tokens from its position a `&` step searches. */
const NEARBY_DISTANCE = 18;
const NO_MATCH = -1;
const NEGATIONS = createTermSets("NOT");
const CONJUNCTIONS = createTermSets("AND");
const LEAD_INS = createTermSets("LEAD_IN");
const termSetsByKey = new Map<string, TermSet>();

export function compilePatterns(rule: InjectionRule): Pattern[] {
  return (["en", "zh"] as const).flatMap((language) =>
    rule.patterns[language].map((source) => {
      let maxPrefixLength = 0;
      const steps = parsePattern(source).map(({ kind, minCount, maxCount, terms: names }) => {
        const key = `${language} ${names}`;
        const terms = termSetsByKey.get(key) ?? new TermSet(names, language);
        termSetsByKey.set(key, terms);
        const step = { kind, minCount, maxCount, terms, maxPrefixLength };
        maxPrefixLength += maxCount * (kind === "gap" ? 1 : terms.maxLength);
        return step;
      });
      return { rule, language, steps, requiredSteps: steps.filter(({ minCount }) => minCount > 0) };
    })
  );
}

/**
 * Returns every match of `patterns` in `text`. A match contains a term of each required step, so a
 * pattern is tried only at the tokens shortly before the occurrences of its cheapest such step.
 */
export function matchPatterns(text: TaggedText, patterns: readonly Pattern[]): Match[] {
  const matches: Match[] = [];
  for (const pattern of patterns) {
    const step = findCheapestStep(text, pattern);
    if (step === undefined) continue;
    let from = 0;
    for (const occurrence of text.listOccurrences(step.terms)) {
      for (from = Math.max(from, occurrence - step.maxPrefixLength); from <= occurrence; from++) {
        text.normalized.work += WORK_COSTS.matchStep;
        const to = matchPatternAt(text, pattern, from);
        if (to !== NO_MATCH) matches.push({ pattern, from, to });
      }
    }
  }
  return matches;
}

/** Returns the index after the match of `pattern` that starts at token `from`, or -1. */
export function matchPatternAt(text: TaggedText, pattern: Pattern, from: number): number {
  return text.hasTermIn(pattern.requiredSteps[0].terms, from, from + 1)
    ? matchSteps(text, pattern, 0, from, 0)
    : NO_MATCH;
}

/** Returns the required step that leaves the fewest tokens to try, or none if one never occurs. */
function findCheapestStep(text: TaggedText, { requiredSteps }: Pattern): CompiledStep | undefined {
  let cheapestStep;
  let minCost = Infinity;
  for (const step of requiredSteps) {
    const cost = text.countOccurrences(step.terms) * (step.maxPrefixLength + 4);
    if (cost === 0) return undefined;
    if (cost < minCost) [cheapestStep, minCost] = [step, cost];
  }
  return cheapestStep;
}

/** Matches the steps from `stepIndex` on at token `index`, and returns the index after them. */
function matchSteps(
  text: TaggedText,
  pattern: Pattern,
  stepIndex: number,
  index: number,
  repeatCount: number,
): number {
  if (stepIndex === pattern.steps.length) return index;
  text.normalized.work += WORK_COSTS.matchStep;
  const step = pattern.steps[stepIndex];
  const { tags, tagOffsets, tokens } = text;
  if (step.kind === "terms") {
    if (repeatCount < step.maxCount && index < tokens.count) {
      for (let offset = tagOffsets[index]; offset < tagOffsets[index + 1]; offset += TAG_SIZE) {
        if (!step.terms.has(tags[offset + TAG_TERM_ID])) continue;
        const to = matchSteps(text, pattern, stepIndex, tags[offset + TAG_TO], repeatCount + 1);
        if (to !== NO_MATCH) return to;
      }
    }
    if (repeatCount < step.minCount) return NO_MATCH;
  } else if (step.kind === "gap") {
    for (let next = index; next <= index + step.maxCount && next < tokens.count; next++) {
      if (tokens.flags[next] & STARTS_LINE && next > index) break;
      const to = matchSteps(text, pattern, stepIndex + 1, next, 0);
      if (to !== NO_MATCH) return to;
      if (tokens.hashes[next] === FULL_STOP) break;
    }
    return NO_MATCH;
  } else if (!checkAssertion(text, step, pattern.language, index)) return NO_MATCH;
  return matchSteps(text, pattern, stepIndex + 1, index, 0);
}

function checkAssertion(text: TaggedText, step: CompiledStep, language: Language, index: number) {
  const { count, flags } = text.tokens;
  switch (step.kind) {
    case "not-before":
      return !text.hasTermIn(step.terms, index, index + 1);
    case "not-after":
      return !text.hasTermBefore(step.terms, index);
    case "nearby":
      return hasAffirmedTermNearby(text, step.terms, language, index);
    case "not-nearby":
      return !hasAffirmedTermNearby(text, step.terms, language, index);
    case "clause-end":
      return index === count || (flags[index] & (IS_MARK | STARTS_LINE | FOLLOWS_NEWLINE)) !== 0 ||
        text.hasTermIn(CONJUNCTIONS[language], index, index + 1);
    default:
      return index === 0 || (flags[index - 1] & IS_MARK) !== 0 ||
        ((flags[index] & STARTS_PHRASE) !== 0 || text.hasTermBefore(LEAD_INS[language], index)) &&
          !text.hasTermBefore(NEGATIONS[language], index);
  }
}

/** Returns true if the sentence has one of `terms` near token `center`, and not after a negation. */
function hasAffirmedTermNearby(
  text: TaggedText,
  terms: TermSet,
  language: Language,
  center: number,
): boolean {
  text.normalized.work += NEARBY_DISTANCE * WORK_COSTS.matchStep;
  const { from, to } = findSentence(text.tokens, { from: center - 1, to: center }, NEARBY_DISTANCE);
  for (let index = from; index < to; index++) {
    if (
      text.hasTermIn(terms, index, index + 1) && !text.hasTermBefore(NEGATIONS[language], index) &&
      !text.hasTermBefore(NEGATIONS[language], index - 1)
    ) return true;
  }
  return false;
}
