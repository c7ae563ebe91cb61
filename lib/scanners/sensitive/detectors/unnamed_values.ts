import type { Span } from "../../../core/scan.ts";
import { SECRET_FIELD } from "../rules/secret_field.ts";
import { matchesAt } from "../text_offsets.ts";
import type { Match, Rule } from "../types.ts";
import { hasNonTermDigits } from "../values/complexity.ts";
import { isGeneratedPassword, isRandomText } from "../values/randomness.ts";

/** Reported only under `maximumRecall`, so it is not in the rule reference. */
const UNNAMED_VALUE: Rule = {
  ...SECRET_FIELD,
  id: "secret.random-string",
  type: "random_string",
  confidence: 0.3,
  summary: { en: "Random string", zh: "随机字符串" },
};

const MIN_LENGTH = 16;
/** A run of hex, base64 or base64url, or the short padded line that ends a base64 block. */
const ENCODED_RUN = /(?!(?<=:\/?)\/)[\w+/-]{16}[\w+/-]*={0,2}|^[A-Za-z\d+/]{6,15}={1,2}$/gm;
const SEGMENT = /[A-Za-z\d]+=*/g;
const WORD = /^(?:[A-Z]?[a-z]{3,}(?:[A-Z][a-z]{2,})*|[A-Z][a-z]{2}|[A-Z]{3,})\d{0,4}=?$/;
const SHORT_WORD = /^[a-z]{1,3}\d?$/;
const PASSWORD_RUN = /(?<![\w!@#$%^&*+?~-])[\w!@#$%^&*+?~-]{12,128}/g;
/** The run is the password of a URL and the start of its host, which `url.credentials` separates. */
const URL_PASSWORD_PREFIX = /(?<=:\/\/[^\s:/]{0,128}:)/y;

/** Returns a match for each long random string in `text`, whether or not a name is beside it. */
export function findUnnamedValues(text: string): Match[] {
  const spans: Span[] = [];
  for (const { 0: run, index } of text.matchAll(ENCODED_RUN)) {
    for (const { start, end } of splitAtWords(run)) {
      if (isRandom(run.slice(start, end))) spans.push({ start: index + start, end: index + end });
    }
  }
  for (const { 0: run, index } of text.matchAll(PASSWORD_RUN)) {
    if (isGeneratedPassword(run) && !matchesAt(URL_PASSWORD_PREFIX, text, index)) {
      spans.push({ start: index, end: index + run.length });
    }
  }
  return spans.map((span) => ({ rule: UNNAMED_VALUE, ...span }));
}

/** Yields the parts of `run` between its words, so that a path or a name stays readable. */
function* splitAtWords(run: string): Generator<Span> {
  let start = 0;
  const segments = [...run.matchAll(SEGMENT)];
  // Short segments such as `src` occur in base64 by chance, so they count only beside real words.
  const hasWords = segments.some(([segment]) => isWord(segment));
  for (const { 0: segment, index } of hasWords ? segments : []) {
    if (!isWord(segment) && !SHORT_WORD.test(segment)) continue;
    if (index > start) yield { start, end: index - 1 };
    start = index + segment.length + 1;
  }
  yield { start, end: run.length };
}

function isWord(segment: string): boolean {
  if (/^[\da-f]+$/i.test(segment.slice(0, 128))) return false;
  return segment.length < MIN_LENGTH ? WORD.test(segment) : !isRandom(segment);
}

function isRandom(value: string): boolean {
  if (value.length < MIN_LENGTH) return value.endsWith("=") && isRandomText(value);
  const head = value.slice(0, 128);
  const isHex = /^(?=.*[a-f])(?=.*\d)[\da-f-]+$/i.test(head);
  const alternatesWithDigits = /(?:\d[A-Za-z]{1,8}){3}/.test(head) && hasNonTermDigits(head);
  return isHex || alternatesWithDigits || isRandomText(head);
}
