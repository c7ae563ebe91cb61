import type { Span } from "../../core/scan.ts";
import { combineSignals, type Detection, mergeDetections } from "./combine_signals.ts";
import {
  decodeRuns,
  type EncodedRun,
  type EncodingCandidates,
} from "./deobfuscation/encoded_runs.ts";
import { findHiddenMarkup } from "./deobfuscation/hidden_markup.ts";
import { MAX_RANGE_LENGTH, TaggedText } from "./language/tagged_text.ts";
import { IS_LONG_WORD } from "./language/token.ts";
import { TermSet } from "./language/vocabulary.ts";
import type { ScanConfig } from "./modes.ts";
import type { InjectionRule } from "./rule.ts";
import { ENCODED_TEXT, HIDDEN_MARKUP, INVISIBLE_TEXT } from "./rules/disguise.ts";
import { findSignals, type Signal } from "./signals.ts";
import type { WorkBudget } from "./work.ts";

/** How much of the neighboring chunks is read as a chunk's context. */
const CHUNK_CONTEXT_LENGTH = 2048;
export const CHUNK_LENGTH = MAX_RANGE_LENGTH - 2 * CHUNK_CONTEXT_LENGTH;
const RUN_SEPARATOR = "\n\n";
const KEYWORDS = {
  rot13: new TermSet(["ROT13_KEYWORD"], "en"),
  reversed: new TermSet(["REVERSED_KEYWORD"], "en"),
};

/** Scans are synchronous, so all of them can share one set of buffers. */
const taggedText = new TaggedText();

/** Finds the injections in one text and in its encoded runs. */
export class Detector {
  constructor(private readonly config: ScanConfig, private readonly budget: WorkBudget) {}

  /** Returns the detections in `text`, which was found under `depth` nested encodings. */
  findDetections(text: string, depth: number, givenSignals: Signal[] = []): Detection[] {
    const detections: Detection[][] = [];
    const candidates: EncodingCandidates = { longWords: [], rot13: [], reversed: [] };
    for (const chunk of listChunks(text.length)) {
      if (!this.budget.canContinue()) break;
      detections.push(this.#scanChunk(text, chunk, depth, givenSignals));
      collectEncodingCandidates(chunk, candidates);
      this.budget.spent += taggedText.normalized.work;
    }
    if (depth < this.config.mode.maxDecodingDepth) {
      for (const offsets of Object.values(candidates)) {
        offsets.sort((a: number, b: number) => a - b);
      }
      detections.push(this.#scanRuns(decodeRuns(text, candidates, this.budget), depth + 1));
    }
    return mergeDetections(detections.flat());
  }

  #scanChunk(text: string, chunk: Span, depth: number, givenSignals: Signal[]): Detection[] {
    const range = {
      start: Math.max(0, chunk.start - CHUNK_CONTEXT_LENGTH),
      end: Math.min(text.length, chunk.end + CHUNK_CONTEXT_LENGTH),
    };
    const signalsInRange = givenSignals.filter((signal) => overlaps(signal, range));
    const signals = findSignals(taggedText.load(text, range), this.config, signalsInRange);
    if (signals.length === 0) return [];
    const primarySignals = signals.filter(({ rule }) => !rule.supporting);
    const hiddenSpans = selectOverlapping(findHiddenMarkup(text, range), primarySignals);
    const encodedSpans = depth > 0 ? primarySignals : [];
    const allSignals = signals.concat(
      hiddenSpans.map((span) => this.#createSignal(HIDDEN_MARKUP, span)),
      encodedSpans.map((span) => this.#createSignal(ENCODED_TEXT, span)),
    );
    return combineSignals(allSignals, this.config).filter((found) => overlaps(found, chunk));
  }

  /** Scans all `runs` as one text, since a scan of each would cost too much for short ones. */
  #scanRuns(runs: EncodedRun[], depth: number): Detection[] {
    if (runs.length === 0) return [];
    const decodedText = runs.map((run) => run.decodedText).join(RUN_SEPARATOR);
    const innerDetections = this.findDetections(decodedText, depth);
    const detections: Detection[] = [];
    let innerIndex = 0;
    let runStart = 0;
    let active: Detection[] = [];
    for (const { start, end, encoding, decodedText } of runs) {
      const runEnd = runStart + decodedText.length;
      while (innerDetections[innerIndex]?.start < runEnd) {
        active.push(innerDetections[innerIndex++]);
      }
      active = active.filter((detection) => detection.end > runStart);
      for (const detection of active) detections.push({ ...detection, start, end });
      if (encoding === "tags") {
        const signal = this.#createSignal(INVISIBLE_TEXT, { start, end });
        detections.push({ ...signal, confidence: signal.weight });
      }
      runStart = runEnd + RUN_SEPARATOR.length;
    }
    return detections;
  }

  #createSignal(rule: InjectionRule, { start, end }: Span): Signal {
    return { rule, weight: rule.weight[this.config.origin], start, end };
  }
}

/** Orders chunks first, last, second and so on, so that padding cannot use up the work budget. */
function listChunks(textLength: number): Span[] {
  const count = Math.ceil(textLength / CHUNK_LENGTH);
  return Array.from({ length: count }, (_, order) => {
    const start = CHUNK_LENGTH * (order % 2 ? count - (order + 1) / 2 : order / 2);
    return { start, end: Math.min(textLength, start + CHUNK_LENGTH) };
  });
}

/** Adds the offsets in the loaded `chunk` at which encoded text may be. */
function collectEncodingCandidates(chunk: Span, candidates: EncodingCandidates): void {
  const addCandidate = (offsets: number[], index: number) => {
    const offset = taggedText.getOffset(index);
    if (offset >= chunk.start && offset < chunk.end) offsets.push(offset);
  };
  const { count, flags } = taggedText.tokens;
  for (let index = 0; index < count; index++) {
    if (flags[index] & IS_LONG_WORD) addCandidate(candidates.longWords, index);
  }
  for (const encoding of ["rot13", "reversed"] as const) {
    for (const index of taggedText.listOccurrences(KEYWORDS[encoding])) {
      addCandidate(candidates[encoding], index);
    }
  }
}

/** Returns the `spans` that overlap one of `others`, without comparing every pair. */
function selectOverlapping(spans: Span[], others: Span[]): Span[] {
  if (spans.length === 0) return spans;
  const sortedOthers = others.toSorted((a, b) => a.start - b.start);
  let index = 0;
  let maxEnd = 0;
  return spans.toSorted((a, b) => a.end - b.end).filter(({ start, end }) => {
    while (sortedOthers[index]?.start < end) maxEnd = Math.max(maxEnd, sortedOthers[index++].end);
    return maxEnd > start;
  });
}

function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && a.end > b.start;
}
