import type { Localized } from "../../core/localized.ts";

export type Origin = "user" | "tool";

/** The `en` lexicon also has a few words of other languages. */
export type Language = "en" | "zh";

/** One kind of signal. Neighboring signals combine into a finding. */
export interface InjectionRule {
  id: string;
  summary: Localized;
  /** The confidence that this signal gives by itself, from 0 to 1, for each origin. */
  weight: Readonly<Record<Origin, number>>;
  /** The wording is common, so the signal counts only beside one that is not supporting. */
  supporting?: true;
  /** The wording also describes software, so it weighs less near programming terms. */
  ambiguous?: true;
  /** In the notation of language/pattern.ts. */
  patterns: Readonly<Record<Language, readonly string[]>>;
  /** Scanned in standard mode, as the origin for which the rule weighs most. */
  examples: { flagged: readonly string[]; clean: readonly string[] };
}

/** For rules whose signals come from the classifier, markup or an encoding. */
export const NO_PATTERNS: InjectionRule["patterns"] = { en: [], zh: [] };
