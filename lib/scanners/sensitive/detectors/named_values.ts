import { SECRET_NOUNS } from "../values/name_words.ts";
import type { Span } from "../../../core/scan.ts";
import { combineAlternatives, createWordSet } from "../patterns.ts";
import {
  findRunStart,
  getLinePrefix,
  getMatchEnd,
  isLetter,
  matchAt,
  matchesAt,
} from "../text_offsets.ts";
import { ASSIGNMENT, CHINESE, NAMED_AFTER, NAMED_VALUE_RULES } from "../rules/named_values.ts";
import type { Detector, Match } from "../types.ts";
import { ComplexityLevel } from "../values/complexity.ts";
import { matchSecretValue } from "../values/match_value.ts";
import {
  GENERATED,
  getValueConstraint,
  LIKELY_PASSWORD,
  PASSWORD,
  type ValueConstraint,
} from "../values/constraints.ts";
import { getProseComplexity, type NameOccurrence, startsLine } from "../values/min_complexity.ts";
import { isExpression, readValue, type Value } from "../values/read_value.ts";
import { AUTHENTICATION_KEYWORDS, findAuthentication } from "./authentication.ts";
import { findInsertedValues } from "./sql_inserts.ts";
import { matchConfigLine } from "./config_lines.ts";

const MAX_NAME_LENGTH = 80;
const NAME_REST = /[\w.-]*/y;
/** Words that form one name with the next word, as in "API key". */
const NAME_QUALIFIERS = createWordSet(
  "api access secret private license encryption signing public page host unseal recovery master " +
    "this my",
);
/** The middle of an ARN, the end of a type such as `AWS::IAM::AccessKey`, or Helm's checksum. */
const RESOURCE_PREFIX = /(?<=\d{12}:|::\w{1,40}::|checksum\/)/y;
/** A string literal before the name: in a comparison, in an assertion, or as an XML attribute. */
const COMPARED_VALUE = new RegExp(
  String.raw`(?<=["']([^"'\\\n]{4,128})(${
    combineAlternatives(
      /\\*["'](?: ?[!=]==? ?|\.equals\()/,
      /(?<=assert[\w.]{0,12}[( ](?:t, )?["'][^"'\n]{4,128})["'], /,
      /(?<= value="[^"\n]{4,128})" (?:key|name)="/,
    ).source
  }))`,
  "y",
);
const NEXT_LIST_ITEM = /["'],\s{0,40}(?=["'])/y;
const DESCRIBED_VALUE =
  /(?<=(?:^|[ "'`])([^\s"'`\\]{6,128})(["'`]? (?:(?:as|is|for) (?:the|my|y?our|its) (?:\w{1,20} ){0,2}|as |api )))/y;
/** A variable named `key` with a string literal, as opposed to the key of a map entry. */
const KEY_VARIABLE = /key :?= (?:b|\[\]byte\()?["']/y;
/** After such a field, `pass` is a password. */
const USER_FIELD = /\buser(?:name)?["']? ?[:=]/;
/** The token in the URL of a status badge is meant to be published. */
const BADGE_URL = /https:\/\/\S+(?:\.svg|badge)\?(?:\S*&)?$/;
const PASSPHRASE = /[a-z]+(?: [a-z]+){3,11}(?=\r?\n|$)/y;

/** Reads the name that contains `trigger` and, if it names a secret, the associated value. */
export const NAMED_VALUE_DETECTOR: Detector = {
  keywords: [...SECRET_NOUNS, ...AUTHENTICATION_KEYWORDS],
  ignoreCase: true,
  detect(text, trigger, matches) {
    let end = getMatchEnd(NAME_REST, text, trigger.start);
    // Of a longer run, only the end is the name.
    if (end - trigger.start > MAX_NAME_LENGTH) return end - MAX_NAME_LENGTH;
    const start = findRunStart(text, end, "_.-", MAX_NAME_LENGTH);
    if (text.startsWith("REDACTED_", start)) return end;
    if (text[end - 1] === ".") end--;
    const valueMatches = findAuthentication(text, { start, end }) ??
      findValues(text, { start, end });
    for (const match of valueMatches) matches.push(match);
    // Other names can occur before a distant value, such as one in an SQL row or a header.
    const [first, last] = [valueMatches[0], valueMatches[valueMatches.length - 1]];
    const isList = text[first?.start - 2] === "[";
    const isAdjacent = (valueMatches.length === 1 || isList) && !first.isLowConfidence &&
      first.start - end < 8;
    return isAdjacent ? Math.max(end, last.end) : end;
  },
};

function findValues(text: string, span: Span): Match[] {
  const name = text.slice(span.start, span.end);
  const constraint = getConstraintAt(text, span.start, name);
  if (constraint === undefined) return [];
  const occurrence = { ...span, text, name, constraint };
  const after = selectLonger(matchConfigLine(occurrence), matchValueAfter(occurrence));
  const valueMatches = [matchValueBefore(occurrence), after, after && matchNewPassword(text, after)]
    .filter((match): match is Match => match !== undefined);
  if (after !== undefined) matchListItems(occurrence, after, valueMatches);
  return valueMatches.length > 0 ? valueMatches : findInsertedValues(occurrence);
}

/** If `first` is the first string of a list, appends the matches for the other strings. */
function matchListItems(
  { text, constraint }: NameOccurrence,
  first: Match,
  matches: Match[],
): void {
  if (text[first.start - 2] !== "[") return;
  for (let match: Match | undefined = first; match !== undefined;) {
    const start = getMatchEnd(NEXT_LIST_ITEM, text, match.end);
    if (start < 0) return;
    match = matchSecretValue(first.rule, readValue(text, start, "config"), constraint);
    if (match !== undefined) matches.push(match);
  }
}

/** Returns the match that hides more. A low-confidence match hides nothing by default. */
function selectLonger(first?: Match, second?: Match): Match | undefined {
  if (first === undefined || second === undefined) return first ?? second;
  return first.isLowConfidence || !second.isLowConfidence && second.end > first.end
    ? second
    : first;
}

function getConstraintAt(text: string, start: number, name: string): ValueConstraint | undefined {
  const before = text[start - 1];
  if ((before === ":" || before === "/") && matchesAt(RESOURCE_PREFIX, text, start)) {
    return undefined;
  }
  // In a URL query or a Chinese sentence, `key` means an API key.
  if (name === "key" && (before === "?" || before === "&" || before > "~")) return GENERATED;
  if (name === "key" && matchesAt(KEY_VARIABLE, text, start)) return GENERATED;
  if (name === "pass" && USER_FIELD.test(text.slice(Math.max(0, start - 120), start))) {
    return PASSWORD;
  }
  if (name === "token" && BADGE_URL.test(getLinePrefix(text, start))) return undefined;
  if (before !== " " || !isLetter(text.charCodeAt(start - 2))) return getValueConstraint(name);
  const first = text.slice(findRunStart(text, start - 1, "", 12), start - 1);
  return getValueConstraint(NAME_QUALIFIERS.has(first.toLowerCase()) ? `${first} ${name}` : name);
}

function matchValueAfter(occurrence: NameOccurrence): Match | undefined {
  const { text, end, constraint } = occurrence;
  const next = isHan(text[end] === " " ? text[end + 1] : text[end]) ? CHINESE : text[end];
  for (const rule of NAMED_VALUE_RULES) {
    const offset = rule.firstCharacters.includes(next)
      ? getMatchEnd(rule.separatorPattern, text, end)
      : -1;
    if (offset < 0 || rule.linePattern?.test(getLinePrefix(text, end)) === false) continue;
    const isShell = rule === ASSIGNMENT && next === "=" && offset === end + 1;
    const value = rule === ASSIGNMENT && readPassphrase(occurrence, offset) ||
      readValue(text, offset, isShell ? "shell" : rule.syntax);
    if (value === undefined || value.text.length < constraint.minLength) continue;
    if (!value.isQuoted && isExpression(value.text)) continue;
    const complexity = rule.getMinComplexity(value, occurrence);
    const match = complexity && matchSecretValue(rule, value, constraint, complexity);
    if (match !== undefined) return match;
  }
}

/**
 * Returns the unquoted words from `start` to the end of the line: a YAML passphrase or a Google app
 * password.
 */
function readPassphrase(occurrence: NameOccurrence, start: number): Value | undefined {
  const { text, end, constraint } = occurrence;
  if (constraint.complexity !== ComplexityLevel.plain || text[end] !== ":") return undefined;
  const phrase = matchAt(PASSPHRASE, text, start)?.[0];
  if (phrase === undefined || !startsLine(occurrence) && !/^(?:\w{4} ){3}\w{4}$/.test(phrase)) {
    return;
  }
  return { start, end: start + phrase.length, text: phrase, isQuoted: true };
}

/** Returns the new password in "changed from … to …". */
function matchNewPassword(text: string, { rule, end }: Match): Match | undefined {
  if (!text.startsWith(" to ", end)) return undefined;
  return matchSecretValue(rule, readValue(text, end + " to ".length, "prose"), LIKELY_PASSWORD);
}

function matchValueBefore(occurrence: NameOccurrence): Match | undefined {
  const { text, start, constraint } = occurrence;
  if (!' =("'.includes(text[start - 1])) return undefined;
  const compared = matchAt(COMPARED_VALUE, text, start);
  const regexMatch = compared ?? matchAt(DESCRIBED_VALUE, text, start);
  if (regexMatch === null) return undefined;
  const end = start - regexMatch[2].length;
  const value = {
    start: end - regexMatch[1].length,
    end,
    text: regexMatch[1],
    isQuoted: compared !== null,
  };
  if (!value.isQuoted && (!getProseComplexity(value, occurrence) || isExpression(value.text))) {
    return undefined;
  }
  return matchSecretValue(
    NAMED_AFTER,
    value,
    constraint,
    regexMatch[2].endsWith(" api ") ? ComplexityLevel.random : ComplexityLevel.mixed,
  );
}

function isHan(character: string): boolean {
  return character >= CHINESE && character <= "鿿";
}
