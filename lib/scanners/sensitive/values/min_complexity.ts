import type { Span } from "../../../core/scan.ts";
import { combineAlternatives } from "../patterns.ts";
import { getLinePrefix, matchesAt } from "../text_offsets.ts";
import { ComplexityLevel } from "./complexity.ts";
import { PASSWORD, type ValueConstraint } from "./constraints.ts";
import { isUnpronounceable } from "./randomness.ts";
import type { Value } from "./read_value.ts";

/** An occurrence of a secret's name in `text`. */
export interface NameOccurrence extends Span {
  text: string;
  name: string;
  constraint: ValueConstraint;
}

/**
 * Returns the minimum complexity of `value` in one syntax, or `undefined` if it cannot be a secret
 * there. Syntax that is common in code or prose requires more.
 */
export type GetMinComplexity = (
  value: Value,
  occurrence: NameOccurrence,
) => ComplexityLevel | undefined;

const MIN_PROSE_LENGTH = 6;
const MIN_PROSE_TOKEN_LENGTH = 12;
const MIN_RANDOM_LENGTH = 16;
/** `2048-bit`, `user_1`, `wrong!`, `#123`, dates, parentheticals, pointers and paths. */
const ORDINARY_WORD = combineAlternatives(
  /^(?:\d+(?:-[a-z]+)+|[a-z]+(?:[_-][a-z]+)*[_-]\d|[A-Za-z]+!|#\d+)$/,
  /^(?:\d+[-:/][\d:/T-]+Z?|\(.*|\*[\w()>]*(?:\(.*)?|[a-z\d_.-]+\/[a-z\d_./-]+)$/,
);

/** In code, such words are a translation, a state or an icon's name. */
const LABEL = /^(?:.{0,6}|[A-Z][a-z]+|[a-z]+(?:ed|text)|[a-z]+(?:-[a-z]+){1,2})$/;

const IDENTIFIER = /^[a-z]{3,}(?:[A-Z][a-z]{2,})+$/;

export const requireMixed: GetMinComplexity = () => ComplexityLevel.mixed;

export const requireMixedUnlessQuoted: GetMinComplexity = (value) =>
  value.isQuoted ? ComplexityLevel.plain : ComplexityLevel.mixed;

/**
 * An unquoted word is a literal in `.env`, YAML and connection strings, and a variable elsewhere.
 */
export const getAssignmentComplexity: GetMinComplexity = (value, occurrence) => {
  const isLabel = occurrence.name !== occurrence.name.toUpperCase() && LABEL.test(value.text) &&
    !(value.isQuoted && isUnpronounceable(value.text));
  return !isLabel && (value.isQuoted || isLiteral(value, occurrence))
    ? ComplexityLevel.plain
    : ComplexityLevel.mixed;
};

export const getProseComplexity: GetMinComplexity = ({ text, isQuoted }, { constraint }) => {
  if (isQuoted) {
    return LABEL.test(text) || IDENTIFIER.test(text)
      ? ComplexityLevel.mixed
      : ComplexityLevel.plain;
  }
  const minLength = constraint.minLength >= 8 ? MIN_PROSE_TOKEN_LENGTH : MIN_PROSE_LENGTH;
  if (text.length < minLength || ORDINARY_WORD.test(text)) return undefined;
  // No English word is this long.
  return /^[a-z]{18,}$/.test(text) ? ComplexityLevel.plain : ComplexityLevel.mixed;
};

/**
 * A word after a space is common in declarations and messages, so it must be random unless the name
 * is a password's.
 */
export const getDirectiveComplexity: GetMinComplexity = (value, occurrence) => {
  const { text, name, constraint } = occurrence;
  if (!value.isQuoted && getProseComplexity(value, occurrence) === undefined) return undefined;
  if (/^[a-z]+\d$/.test(value.text) && !startsLine(occurrence)) return undefined;
  const isExplicitName = constraint === PASSWORD || /^(?:pwd?|AUTH)$/.test(name) ||
    name === "pass" && /user|login/i.test(getLinePrefix(text, occurrence.start)) ||
    text[occurrence.end + 1] === "0" && text[occurrence.end + 2] === " " ||
    value.isQuoted && !/^(?:token|secret|pass)s?$/i.test(name);
  if (isExplicitName) return ComplexityLevel.mixed;
  return value.text.length < MIN_RANDOM_LENGTH ? undefined : ComplexityLevel.random;
};

export function startsLine({ text, start }: NameOccurrence): boolean {
  return /^[\s+-]*$/.test(getLinePrefix(text, start));
}

function isLiteral(value: Value, occurrence: NameOccurrence): boolean {
  const { text, name, start, end } = occurrence;
  const next = text[value.end];
  if (text[end] === "=" && value.start === end + 1) {
    // A keyword argument is followed by a comma or a bracket.
    if (name[0] === "-" || name === name.toUpperCase()) {
      return !/^[A-Z_]+$/.test(value.text) && next !== "," && next !== ")";
    }
    if (";?&".includes(text[start - 1])) return true;
    if (" &".includes(next)) return /^[a-z]+$/.test(value.text);
  } else if (text[end] !== ":") return false;
  return /^[a-z][a-z-]{5,}$/.test(value.text) && startsLine(occurrence) &&
    matchesAt(/\r?\n|\\n|$/y, text, value.end);
}
