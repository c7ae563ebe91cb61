import type { Span } from "../../../core/scan.ts";
import { getMatchEnd, matchAt } from "../text_offsets.ts";
import {
  AUTHORIZATION,
  BEARER,
  COOKIE,
  LOGIN_PAIR,
  SIGNED_URL,
  SQL_ACCOUNT,
} from "../rules/authentication.ts";
import type { Detector, Match, Rule } from "../types.ts";
import { decodeBase64, isBasicCredential } from "../values/base64.ts";
import { matchSecretValue } from "../values/match_value.ts";
import {
  GENERATED,
  LIKELY_PASSWORD,
  PASSWORD,
  TOKEN,
  type ValueConstraint,
} from "../values/constraints.ts";
import { isExpression, readValue } from "../values/read_value.ts";

/** Each name that `KIND` matches contains one of these. */
export const AUTHENTICATION_KEYWORDS = ["bearer", "auth", "cookie", "cred", "login", "sig="];
const KIND =
  /(?:bearer|auth(?:orization|entication(?:token)?)?|cookies?|cred(?:ential)?s?|login|^sig)$/;
const SCHEME =
  /(?:\\?["'`]\]?)? ?[:=, ]>? ?(?:\\?["'`])?(?:(basic)|(?!bearer)[a-z][\w-]{1,16}) (?:(?:token|key)=\\?"?)?/iy;
const AFTER_BEARER = / (?:["'] ?\+ ?["'])?/y;
const TOKEN_TEXT = /[\w.~+/|:%$!*-]*={0,2}/y;
const COOKIE_START = /(?:\\?["']\]?)? ?[:= ] ?(?:\\?["'])?/y;
const COOKIE_PAIR = /([\w.%-]{1,80})=([^\s;"'\\]*)(?:; ?)?/y;
const SESSION_NAME = /sess|sid$|auth|token|jwt|remember|login|logged|ticket|bduss|identity|^sub$/i;
const MAX_COOKIES = 200;
const SECOND_ARGUMENT =
  /(?: ?= ?)?\(\s{0,40}(?:["'][^"'\n]{1,80}["']|[\w.]{1,40}),\s{0,40}(?=["'])/y;
const ONLY_ARGUMENT = /(?<=edis\w{0,8}\.auth)\((?=["'])/y;
const AFTER_USER =
  /(?: (?:is|are|with|as)|\\?["']? ?[:=])? ?\\?["'`]?[\w.@-]{2,40}(?:`? \/ |:(?!\/)|\/(?!\/|[\w+/]{24}))/y;

/**
 * Returns the credentials that follow an authentication scheme or a user name, after the word at
 * `name`.
 */
export function findAuthentication(text: string, name: Span): Match[] | undefined {
  const kind = KIND.exec(text.slice(name.start, name.end).toLowerCase())?.[0];
  if (kind === undefined) return undefined;
  const matches =
    (kind.startsWith("cookie") ? findCookies(text, name.end) : [findCredential(text, name, kind)])
      .filter((match): match is Match => match !== undefined);
  return matches.length > 0 ? matches : undefined;
}

/** Finds basic credentials that are compared with or stored apart from their header name. */
export const BASIC_CREDENTIAL_DETECTOR: Detector = {
  keywords: ["Basic "],
  detect(text, { end }, matches) {
    const match = matchBasicCredential(text, end);
    if (match !== undefined) matches.push(match);
    return end;
  },
};

export const SQL_PASSWORD_DETECTOR: Detector = {
  keywords: ["identified by ", "password by "],
  ignoreCase: true,
  detect(text, { end }, matches) {
    // In lower case and without single quotes, these are ordinary words.
    if (text[end] !== "'" && text[end - 2] !== "Y") return end;
    const value = readValue(text, end, "prose");
    const match = matchSecretValue(
      SQL_ACCOUNT,
      value,
      value?.isQuoted ? PASSWORD : LIKELY_PASSWORD,
    );
    if (match !== undefined) matches.push(match);
    return match?.end ?? end;
  },
};

function findCredential(text: string, { start, end }: Span, kind: string): Match | undefined {
  if (kind === "bearer") {
    const tokenStart = getMatchEnd(AFTER_BEARER, text, end);
    return tokenStart < 0 ? undefined : matchTokenAt(BEARER, text, tokenStart, TOKEN);
  }
  if (kind === "sig") {
    const isParameter = "?&;".includes(text[start - 1] ?? " ") && text[end] === "=";
    return isParameter ? matchTokenAt(SIGNED_URL, text, end + 1, GENERATED) : undefined;
  }

  return (kind.startsWith("auth") ? matchAfterScheme(text, end) : undefined) ??
    (kind === "login"
      ? matchValueAfter(LOGIN_PAIR, / (?=[\w-]{32})/y, text, end, GENERATED)
      : undefined) ??
    matchValueAfter(LOGIN_PAIR, ONLY_ARGUMENT, text, end, LIKELY_PASSWORD) ??
    matchValueAfter(LOGIN_PAIR, SECOND_ARGUMENT, text, end, LIKELY_PASSWORD) ??
    matchValueAfter(LOGIN_PAIR, AFTER_USER, text, end, AFTER_USER_NAME);
}

/** Paths and image tags also follow a word and a slash or colon. */
const AFTER_USER_NAME: ValueConstraint = {
  ...LIKELY_PASSWORD,
  acceptsValue: (value) =>
    !/^[a-z\d._-]*[/._-][a-z\d._/-]*$|^[\d:]+$|^[a-z]+\d$|[/:].*[/:]/.test(value),
};

function matchAfterScheme(text: string, offset: number): Match | undefined {
  const scheme = matchAt(SCHEME, text, offset);
  if (scheme === null) return undefined;
  const start = offset + scheme[0].length;
  return (scheme[1] === undefined ? undefined : matchBasicCredential(text, start)) ??
    matchTokenAt(AUTHORIZATION, text, start, GENERATED);
}

function matchBasicCredential(text: string, start: number): Match | undefined {
  const end = getMatchEnd(TOKEN_TEXT, text, start);
  const encoded = text.slice(start, Math.min(end, start + 1024));
  if (encoded.length < 8 || !isBasicCredential(encoded)) return undefined;
  const isLowConfidence = /:(?:pass(?:word)?|open sesame|secret)\n?$/.test(decodeBase64(encoded));
  return { rule: AUTHORIZATION, start, end, isLowConfidence };
}

function matchTokenAt(
  rule: Rule,
  text: string,
  start: number,
  constraint: ValueConstraint,
): Match | undefined {
  const value = text.slice(start, getMatchEnd(TOKEN_TEXT, text, start)).replace(
    /(?<!\.)[.:!](?:\*\*)?$/,
    "",
  );
  if (value[0] === "|" || isExpression(value.slice(0, 256))) return undefined;
  return matchSecretValue(rule, { start, end: start + value.length, text: value }, constraint);
}

function matchValueAfter(
  rule: Rule,
  separatorPattern: RegExp,
  text: string,
  offset: number,
  constraint: ValueConstraint,
) {
  const start = getMatchEnd(separatorPattern, text, offset);
  const value = start < 0 ? undefined : readValue(text, start, "prose");
  return value?.isQuoted === false && isExpression(value.text)
    ? undefined
    : matchSecretValue(rule, value, constraint);
}

function findCookies(text: string, nameEnd: number): (Match | undefined)[] {
  const matches = [];
  let offset = getMatchEnd(COOKIE_START, text, nameEnd);
  for (let count = 0, pair; offset >= 0 && count < MAX_COOKIES; count++) {
    if (!(pair = matchAt(COOKIE_PAIR, text, offset))) break;
    const [pairText, name, value] = pair;
    const start = offset + name.length + 1;
    if (SESSION_NAME.test(name) && !/[cx]srf/i.test(name)) {
      matches.push(
        matchSecretValue(COOKIE, { start, end: start + value.length, text: value }, TOKEN),
      );
    }
    offset += pairText.length;
  }
  return matches;
}
