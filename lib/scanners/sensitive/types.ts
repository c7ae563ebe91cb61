import type { Localized } from "../../core/localized.ts";
import type { Finding, Severity, Span } from "../../core/scan.ts";

export type Category = "credential" | "personal_data" | "custom";

export type SensitiveFinding = Finding & Span & {
  /** The kind of value, which also names its placeholder. Many rules share a type. */
  type: string;
  category: Category;
  confidence: number;
  evidence: string;
  /**
   * True for a credential that only a name or its position identifies, as in `password=…`. False
   * for a provider's token, a private key or a JWT, which its format identifies.
   */
  isNameOnly: boolean;
  /** True if `isNameOnly` is, and the value is a typical fixture such as `Password123!`. */
  isTestValue: boolean;
  /** True if a pattern of the project matched, which is less trusted than the other rules. */
  isProjectRule?: true;
};

/** A pattern declared in a config file. */
export interface CustomRule {
  id: string;
  severity: Severity;
  /** Whose config declares it. A project's pattern matches only outside all other findings. */
  scope?: "system" | "user" | "project";
  find(text: string): Span[];
}

export interface SensitiveOptions {
  includeLowConfidence?: boolean;
  /** If true, personal data is not reported. */
  omitPersonalData?: boolean;
  /** For text that is stored: also reports low-confidence matches and all long random strings. */
  maximumRecall?: boolean;
  customRules?: CustomRule[];
  /** Returns the matches in `text` that only its context shows, such as a value seen earlier. */
  findContextMatches?(text: string): Match[];
}

/**
 * Texts that a rule must and must not flag. `«…»` marks the expected span. `<hex:32>` is replaced
 * by random characters, so that no source file contains a string shaped like a live credential.
 */
export interface Examples {
  flagged: string[];
  clean: string[];
}

/** The metadata of a rule. Each detector extends it with the fields that define a match. */
export interface Rule {
  id: string;
  type: string;
  category: Category;
  /** Defaults to `deny` for a credential and to `warn` otherwise. */
  severity?: Severity;
  /**
   * From 0 to 1. Among overlapping matches, the rule with the highest confidence names the finding.
   */
  confidence: number;
  summary: Localized;
  examples?: Examples;
  /** True if the rule identifies a credential by its format, without a name beside it. */
  matchesFormat?: boolean;
  /** If true, `123456` is reported like any other value. By default it has low confidence. */
  reportsDigitSequences?: boolean;
}

export interface Match extends Span {
  rule: Rule;
  /** True if the value has the right format but is most likely a sample or a default. */
  isLowConfidence?: boolean;
  /** The public start of the value, such as a provider's prefix. */
  prefix?: string;
}

/** Finds the matches of a family of rules. It is called at each of its triggers, in text order. */
export interface Detector {
  /** Each occurrence of one of these strings is a trigger. */
  keywords?: string[];
  ignoreCase?: boolean;
  /** True if all of its rules find personal data. */
  isPersonalDataOnly?: boolean;
  /** For values without a keyword: each match of this global pattern is a trigger. */
  pattern?: RegExp;
  /** For values without a keyword or pattern: returns the first trigger at or after `offset`. */
  findTrigger?(text: string, offset: number): Span | undefined;
  /**
   * Examines the text around `trigger` and appends to `matches`. Triggers that start before the
   * returned offset are skipped, so that no text is examined once for each trigger in it.
   */
  detect(text: string, trigger: Span, matches: Match[]): number;
}
