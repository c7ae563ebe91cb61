import type { Span } from "../../../core/scan.ts";
import { combineAlternatives } from "../patterns.ts";
import type { Match, Rule } from "../types.ts";
import { matchSecretValue } from "./match_value.ts";
import type { ValueConstraint } from "./constraints.ts";
import { isWordLike } from "./randomness.ts";
import { isCiphertext, isTestValue } from "./samples.ts";

/** A value that is, as a whole, a variable, template, call, path, mask or placeholder. */
const REFERENCE = combineAlternatives(
  /^\$(?:[A-Z_][A-Z\d_]*|[a-z_]+\d?|\d)$|\$\{(?:[A-Z\d_]+|[a-z_.]{2,})[}:]|^\$\{.*\}$|^\$[$!][a-z-]+$|^\$\([a-z./]{2}|^`[a-z]+`$/,
  /^\{\{.*\}\}$|^\{[\w.]*\}$|^<[\w 一-鿿-]+>$|^%\w+%$|^%\(\w+\)s$|^\[.{0,30}[a-z]{3}\]$|^#\{.*\}$/,
  /\[REDACTED|\*{3}|\.{3}|[…•●]|^(?:.)$|^ENC[([]|^\{cipher\}|^[a-z]{2,12}:\/\/|^[~.]{0,2}\/[a-z.]+\/|^[A-Z]:\\\w{3}/,
);
const SAMPLE = /your|change.?me|replace|example|placeholder|密[码碼钥]$|你的|您的|请|填|示例/i;
const WORD = /[A-Z]?[a-z]{3,}|[A-Z]{4,}/g;

/** Returns true if `value` only refers to a secret. */
export function isReference(value: string): boolean {
  return REFERENCE.test(value);
}

/** Returns true if words make up at least half of `value`, as in code and file names. */
export function isMostlyWords(value: string): boolean {
  const words = value.match(WORD)?.filter(isWordLike) ?? [];
  return words.join("").length * 2 >= value.length;
}

/**
 * Returns a match for a `value` that is known to be data and not code, such as a CSV cell or the
 * value of an environment variable. Its symbols then have no syntax, and any script is allowed.
 */
export function matchLiteral(
  rule: Rule,
  value: Span & { text: string },
  constraint: ValueConstraint,
): Match | undefined {
  const match = matchSecretValue(rule, value, constraint);
  if (match !== undefined && !match.isLowConfidence) return match;
  const head = value.text.slice(0, 256);
  if (head.length < Math.max(constraint.minLength, 6) || isReference(head)) return match;
  const isPassword = /[^ -~]/.test(head) ||
    (isMostlyWords(head)
      ? /[^\w.-]/.test(head) && /\d/.test(head)
      : /\W/.test(head) && /[A-Z]|[a-z].*[^\w.-]|[^\w.-].*[a-z]/.test(head));
  if (!isPassword || isCiphertext(value.text) || constraint.acceptsValue?.(head) === false) {
    return match;
  }
  const { start, end } = value;
  return {
    rule: { ...rule, type: constraint.type ?? rule.type },
    start,
    end,
    isLowConfidence: SAMPLE.test(head) || isTestValue(head),
  };
}
