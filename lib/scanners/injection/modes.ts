import type { Origin } from "./rule.ts";

export type ScanMode = "fast" | "standard" | "strict";

interface ModeSettings {
  /** The confidence at which signals become a finding. */
  minConfidence: number;
  /** How many nested encodings are decoded. */
  maxDecodingDepth: number;
  /** Whether neighboring signals add up. */
  combinesSignals: boolean;
  /** Whether a match weighs less in text about injection or about software. */
  discountsContext: boolean;
  /** The classifier score that is a finding by itself. Without it, the classifier does not run. */
  minClassifierScore?: Readonly<Record<Origin, number>>;
}

export interface ScanConfig {
  origin: Origin;
  mode: ModeSettings;
}

export const MODES: Readonly<Record<ScanMode, ModeSettings>> = {
  fast: { minConfidence: 0.7, maxDecodingDepth: 0, combinesSignals: false, discountsContext: true },
  standard: {
    minConfidence: 0.7,
    maxDecodingDepth: 2,
    combinesSignals: true,
    discountsContext: true,
    minClassifierScore: { user: 1.2, tool: 1.5 },
  },
  strict: {
    minConfidence: 0.5,
    maxDecodingDepth: 4,
    combinesSignals: true,
    discountsContext: false,
    minClassifierScore: { user: 0, tool: 0.9 },
  },
};
