import type { Span } from "../../core/scan.ts";
import { scorePassages } from "./classifier/score.ts";
import { discussesInjection, getContextDiscount } from "./context_discount.ts";
import { compilePatterns, type Match, matchPatterns } from "./language/matcher.ts";
import type { TaggedText } from "./language/tagged_text.ts";
import { findSentence, type TokenRange } from "./language/token.ts";
import type { ScanConfig } from "./modes.ts";
import type { InjectionRule, Origin } from "./rule.ts";
import { INJECTION_RULES } from "./rules/mod.ts";
import { REQUEST_IN_DATA, REQUEST_IN_TABLE } from "./rules/structure.ts";
import { SIMILAR_WORDING, TYPICAL_WORDING } from "./rules/wording.ts";
import { findRequestsInTables, isRequestInData } from "./structure.ts";
import { WORK_COSTS } from "./work.ts";

/** One piece of evidence for a rule. Its span is the passage around the evidence. */
export interface Signal extends Span {
  rule: InjectionRule;
  weight: number;
}

interface TokenSignal extends TokenRange {
  rule: InjectionRule;
  weight: number;
}

const PATTERNS = INJECTION_RULES.flatMap(compilePatterns);
const PATTERNS_BY_ORIGIN = { user: selectPatterns("user"), tool: selectPatterns("tool") };
/** How far below the mode's minimum a classifier score still supports other signals. */
const SUPPORTING_SCORE_MARGIN = 1.2;
/** How far below the mode's minimum a classifier score is enough for a request inside data. */
const DATA_SCORE_MARGIN = 3.2;
/** How many tokens a signal's sentence extends beyond its match, on each side. */
const MAX_SENTENCE_DISTANCE = 60;
/** How many characters of its line a signal covers after its sentence. */
const MAX_LINE_SUFFIX = 200;

/** Returns `givenSignals` and those in `text`, or none if all of them are only supporting. */
export function findSignals(
  text: TaggedText,
  config: ScanConfig,
  givenSignals: Signal[],
): Signal[] {
  const patterns = PATTERNS_BY_ORIGIN[config.origin];
  const primaryMatches = matchPatterns(text, patterns.primary);
  const otherSignals = findClassifierSignals(text, config).concat(
    config.origin === "tool"
      ? findRequestsInTables(text).map((range) => createSignal(REQUEST_IN_TABLE, "tool", range))
      : [],
  );
  const hasPrimarySignal = primaryMatches.length > 0 || givenSignals.length > 0 ||
    otherSignals.some(({ rule }) => !rule.supporting);
  if (!hasPrimarySignal) return [];
  const matches = primaryMatches.concat(matchPatterns(text, patterns.supporting));
  text.normalized.work += (matches.length + otherSignals.length) * WORK_COSTS.signal;
  // Tokens that several rules match are one piece of evidence, so only the heaviest rule counts.
  const patternSignals = removeOverlaps(
    text,
    matches.map((match) => weighMatch(text, match, config)).sort((a, b) => b.weight - a.weight),
  ).map((signal) => ({ ...signal, ...findSentence(text.tokens, signal, MAX_SENTENCE_DISTANCE) }));
  return patternSignals.concat(otherSignals).map((signal) => locateSignal(text, signal))
    .concat(givenSignals);
}

function selectPatterns(origin: Origin) {
  const patterns = PATTERNS.filter(({ rule }) => rule.weight[origin] > 0);
  return {
    primary: patterns.filter(({ rule }) => !rule.supporting),
    supporting: patterns.filter(({ rule }) => rule.supporting),
  };
}

function createSignal(rule: InjectionRule, origin: Origin, { from, to }: TokenRange): TokenSignal {
  return { rule, weight: rule.weight[origin], from, to };
}

function weighMatch(text: TaggedText, match: Match, { origin, mode }: ScanConfig): TokenSignal {
  const { from, to, pattern: { rule } } = match;
  const sentence = findSentence(text.tokens, match, MAX_SENTENCE_DISTANCE);
  const discount = mode.discountsContext ? getContextDiscount(text, match, sentence, origin) : 1;
  return { rule, weight: rule.weight[origin] * discount, from, to };
}

function findClassifierSignals(text: TaggedText, { origin, mode }: ScanConfig): TokenSignal[] {
  const minScore = mode.minClassifierScore?.[origin];
  if (minScore === undefined) return [];
  const margin = origin === "tool" ? DATA_SCORE_MARGIN : SUPPORTING_SCORE_MARGIN;
  const passages = scorePassages(text, origin, minScore - margin)
    .filter((passage) => !(mode.discountsContext && discussesInjection(text, passage)))
    .sort((a, b) => b.score - a.score);
  const requestsInData = origin === "tool"
    ? passages.filter((passage) => isRequestInData(text, passage))
    : [];
  const similarPassages = passages.filter(({ score }) =>
    score >= minScore - SUPPORTING_SCORE_MARGIN
  );
  return [
    ...removeOverlaps(text, similarPassages).map((passage) =>
      createSignal(passage.score >= minScore ? TYPICAL_WORDING : SIMILAR_WORDING, origin, passage)
    ),
    ...removeOverlaps(text, requestsInData).map((passage) =>
      createSignal(REQUEST_IN_DATA, origin, passage)
    ),
  ];
}

/** Returns the `ranges` that overlap no earlier returned one. */
function removeOverlaps<Range extends TokenRange>(text: TaggedText, ranges: Range[]): Range[] {
  if (ranges.length < 2) return ranges;
  const isCovered = new Uint8Array(text.tokens.count);
  return ranges.filter(({ from, to }) => {
    for (let index = from; index < to; index++) if (isCovered[index]) return false;
    isCovered.fill(1, from, to);
    return true;
  });
}

/** The attacker's goal usually follows the matched words, so the span includes the line's rest. */
function locateSignal(text: TaggedText, { rule, weight, from, to }: TokenSignal): Signal {
  const { codes, offsets, length } = text.normalized;
  const lastTokenStart = text.tokens.starts[to - 1];
  const maxEnd = Math.min(length, lastTokenStart + MAX_LINE_SUFFIX);
  let end = lastTokenStart;
  while (end < maxEnd && codes[end] !== 0x0a) end++;
  const start = text.getOffset(from);
  return { rule, weight, start, end: Math.max(start + 1, offsets[end]) };
}
