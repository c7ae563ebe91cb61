import type { ScanConfig } from "./modes.ts";
import type { InjectionRule, Origin } from "./rule.ts";
import type { Signal } from "./signals.ts";

/** A signal that, alone or with its neighbors, is enough for a finding. */
export interface Detection extends Signal {
  confidence: number;
}

/** How many characters may separate combined signals. Tool output holds many unrelated messages. */
const WINDOW_SIZE: Readonly<Record<Origin, number>> = { user: 600, tool: 160 };
/** Bounds the work for each signal in text that is dense with them. */
const MAX_NEIGHBOR_COUNT = 24;

/** Returns the signals that reach the mode's minimum confidence, alone or together. */
export function combineSignals(signals: Signal[], { origin, mode }: ScanConfig): Detection[] {
  const sorted = signals.toSorted((a, b) => a.start - b.start);
  const neighborCount = mode.combinesSignals ? MAX_NEIGHBOR_COUNT : 0;
  const confidences = new Map<Signal, number>();
  sorted.forEach((primary, index) => {
    if (primary.rule.supporting) return;
    const group = sorted.slice(Math.max(0, index - neighborCount), index + neighborCount + 1)
      .filter(({ start, end }) =>
        start < primary.end + WINDOW_SIZE[origin] && end > primary.start - WINDOW_SIZE[origin]
      );
    const confidence = computeNoisyOr(group);
    if (confidence < mode.minConfidence) return;
    for (const signal of group) {
      confidences.set(signal, Math.max(confidence, confidences.get(signal) ?? 0));
    }
  });
  return [...confidences].map(([signal, confidence]) => ({ ...signal, confidence }));
}

/** Merges the overlapping detections of each rule, and sorts the result by position. */
export function mergeDetections(detections: readonly Detection[]): Detection[] {
  const merged: Detection[] = [];
  const lastByRule = new Map<InjectionRule, Detection>();
  for (const detection of detections.toSorted((a, b) => a.start - b.start)) {
    const last = lastByRule.get(detection.rule);
    if (last !== undefined && detection.start <= last.end + 1) {
      last.end = Math.max(last.end, detection.end);
      last.confidence = Math.max(last.confidence, detection.confidence);
    } else {
      const copy = { ...detection };
      merged.push(copy);
      lastByRule.set(detection.rule, copy);
    }
  }
  return merged;
}

/** Returns the probability that at least one signal is right. Each rule counts once. */
function computeNoisyOr(signals: readonly Signal[]): number {
  const maxWeights = new Map<InjectionRule, number>();
  for (const { rule, weight } of signals) {
    maxWeights.set(rule, Math.max(weight, maxWeights.get(rule) ?? 0));
  }
  let complement = 1;
  for (const weight of maxWeights.values()) complement *= 1 - weight;
  return Math.round(100 * (1 - complement)) / 100;
}
