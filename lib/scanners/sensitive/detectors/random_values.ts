import type { Span } from "../../../core/scan.ts";
import { combineAlternatives } from "../patterns.ts";
import { findRunStart, getLinePrefix, getMatchEnd, matchAt, matchesAt } from "../text_offsets.ts";
import {
  BESIDE_PROVIDER,
  CLIENT_ARGUMENT,
  NEAR_NAME,
  PROVIDER_NAMES,
  SESSION,
  SHORT_NAME,
} from "../rules/random_values.ts";
import { findUnprefixedTokens } from "./tokens.ts";
import type { Detector, Match, Rule } from "../types.ts";
import { hasRandomPart, isRandomText } from "../values/randomness.ts";
import { classifyValue, ComplexityLevel } from "../values/complexity.ts";
import { getValueConstraint } from "../values/constraints.ts";
import { isCiphertext, isSampleToken } from "../values/samples.ts";

/** A value after a separator or a space, which can therefore have a name. */
const VALUE = /(?<=[ \t"'`=:：>(])[\w+/%.-]{15}[\w+/%.-]*={0,2}/g;
/** Paths, addresses, versions and public ids. */
const NON_SECRET_VALUE = /^[a-z]{3,}[./][a-z]{3}|\.[a-z]{2,4}$|^\/\/|^\d+\.\d|^0x|^AC[\da-f]{32}$/;
/** An id that starts with its kind, such as `cus_…`. */
const TYPED_ID = /^[a-z]{3,12}[_-]/;
const SNAKE_CASE = /^\w{1,8}(?:_[a-z\d]{1,8}){3,12}$|^[A-Z\d]{1,10}(?:_[A-Z\d]{1,10}){2,12}$/;
const UUID = /^[\da-f]{8}-/i;

const NAME = /(?<=([\w.-]{1,40})\\?["']?\]? ?(?:[:=：,\t]|=>) ?\\?["']?)/y;
/** Names too short or too numerous to be triggers. They are tested only before random values. */
const SHORT_NAMES = combineAlternatives(
  /(?:^|[_.-])(?:[as]k|[AS]K|pat|PAT|jwt|JWT|api|API|SALT|api_hash|API_HASH)$/,
  /(?:^|[_.-])(?:hmac|HMAC|priv|PRIV|private|signing|SIGNING|t?otp_seed|T?OTP_SEED)$/,
  /^(?:[AS]k|Pat|Jwt|SharedAccessSignature)$/,
);
/** A personal access token, and the secret of a Vault AppRole. Both can be UUIDs. */
const UUID_SECRET_NAME = /(?:^|_)(?:PAT|pat)$|^(?:VAULT_SECRET_ID|secret_id)$/;
/** A field named `key` is a credential if the next field is named `secret`. */
const SECRET_NAME_NEARBY = /^\W{1,30}secret\W/;
const SESSION_NAMES = /(?:session|sessionid|SESSIONID|PHPSESSID|SESSDATA|BDUSS|\.sid|^li_at)$/;
/** Parameters that name a secret only in a URL query, with a value of the given format. */
const QUERY_PARAMETER =
  /(?<=[?&](?:X-\w{3,4}-)?Signature=)|(?<=[?&]appid=)[\da-f]{32}|(?<=[?&]code=)[\w-]{54}/y;
/** The private members of a JSON Web Key. */
const JWK_SECRET = /^(?:d?[pq]|qi|[dk])$/;
const JWK_LENGTH = 4096;

const NAME_DISTANCE = 100;
/** Types, conversions and keywords that can stand between a name and its literal. */
const CONNECTING_WORD = combineAlternatives(
  /^(?:new|const|static|final|default|value|val|is|as|or|to|of|from|with|[bru]|u8|char|bytes?|str|n?varchar|text)$/i,
  /^(?:\w*string|\w*base_?64\w*|b64\w*|\w*hex\w*|\w*(?:de|en)code[rd]?|atob|buffer|convert|parse|utf-?8|ascii)$/,
  /^(?:encoding|enc|cryptojs|get_?bytes|valueof|some|optional|equals?|tobe|toequal|assign|set|put|append)$/,
);
const PROVIDER_DISTANCE = 48;
const MAX_PROVIDER_NAME_LENGTH = 14;
const MIN_UNNAMED_LENGTH = 20;
/** Words after a provider's name that indicate its key instead of a resource id. */
const KEY_WORD =
  /(?:api|key|token|secret|access|personal|private|server|global|licen[cs]e|delivery|client|admin|prod|ci|io|com|one|is|with|here|for|testing)$/;

const CALLEE =
  /(?<=([\w.]{1,60})\(\s{0,40}(?:(?:["'][^"'\n]{0,128}["']|[\w.$]{1,40}),\s{0,40}){0,3}b?["'])/y;
const CLIENT = /(?:Client|Api|API|_api|Auth(?:Handler)?|Credentials?|Fernet|Aip\w+|algoliasearch)$/;
const LOOKUP = /(?:\b|_)(?:get|find|delete|remove|load|fetch|mock|Mock)\w*$/;
/** Of two random arguments, the first is the client id. */
const NEXT_RANDOM = /["'],\s{0,40}["'][\w+/=-]{20}/y;

/** The symbols that occur in tokens and in URLs that contain tokens. */
const RUN_SYMBOLS = "_.+/=:~?@$!%-";
const RUN = /[\w.+/=:~?@$!%-]*/y;
const MAX_LOOKBEHIND = 256;

const MIN_VALUE_LENGTH = 15;
/** Nonzero at the code of each character of `VALUE`. */
const VALUE_CHARACTERS = Uint8Array.from(
  { length: 128 },
  (_, code) => Number(/[\w+/%.-]/.test(String.fromCharCode(code))),
);

/** Returns the next run of at least `MIN_VALUE_LENGTH` value characters that has a random part. */
function findRandomRun(text: string, offset: number): Span | undefined {
  // Each candidate is read from its end, so that most characters are skipped.
  for (let start = offset; start + MIN_VALUE_LENGTH <= text.length;) {
    let index = start + MIN_VALUE_LENGTH - 1;
    while (index >= start && isValueCharacter(text.charCodeAt(index))) index--;
    if (index < start) {
      index = start + MIN_VALUE_LENGTH;
      while (index < text.length && isValueCharacter(text.charCodeAt(index))) index++;
      if (hasRandomPart(text, start, index)) return { start, end: index };
    }
    start = index + 1;
  }
}

function isValueCharacter(code: number): boolean {
  return code < 128 && VALUE_CHARACTERS[code] !== 0;
}

/** Finds tokens without a prefix, in runs of token characters that are not only words. */
export const RANDOM_VALUE_DETECTOR: Detector = {
  findTrigger: findRandomRun,
  detect(text, trigger, matches) {
    // The trigger can start inside an escape such as `\t` or `%20`, which ends the run.
    const start = findRunStart(text, trigger.start + 3, RUN_SYMBOLS, MAX_LOOKBEHIND);
    const run = { start, end: getMatchEnd(RUN, text, trigger.end) };
    findUnprefixedTokens(text, run, matches);
    findRandomValues(text, run, matches);
    return run.end;
  },
};

/** Finds random values in `run` that have no known format but whose context indicates a secret. */
function findRandomValues(text: string, run: Span, matches: Match[]): void {
  const offset = Math.max(0, run.start - 1);
  const runText = text.slice(offset, run.end);
  for (
    let regexMatch, searchOffset = 0;
    (regexMatch = matchAt(VALUE, runText, searchOffset));
  ) {
    searchOffset = VALUE.lastIndex;
    const value = regexMatch[0].replace(/\.$/, "");
    const start = offset + regexMatch.index;
    const span = { start, end: start + value.length };
    if (
      SNAKE_CASE.test(value) || !isRandomText(value) || isCiphertext(value) ||
      NON_SECRET_VALUE.test(value) ||
      text[span.end] === "("
    ) continue;
    const rule = selectRule(text, span, value);
    if (rule !== undefined) matches.push({ rule, ...span, isLowConfidence: isSampleToken(value) });
  }
}

function selectRule(text: string, span: Span, value: string): Rule | undefined {
  const name = matchAt(NAME, text, span.start)?.[1] ?? "";
  if (TYPED_ID.test(value)) return UUID_SECRET_NAME.test(name) ? SHORT_NAME : undefined;
  const isUuid = UUID.test(value);
  if (!isUuid && isClientArgument(text, span)) return CLIENT_ARGUMENT;
  if (followsProvider(text, span.start, value, name)) return BESIDE_PROVIDER;
  if (isUuid) return UUID_SECRET_NAME.test(name) ? SHORT_NAME : undefined;
  if (SESSION_NAMES.test(name)) return SESSION;
  const isInJwk = JWK_SECRET.test(name) &&
    text.slice(Math.max(0, span.start - JWK_LENGTH), span.start + JWK_LENGTH).includes('"kty"');
  const isPairedKey = name === "key" &&
    SECRET_NAME_NEARBY.test(text.slice(span.end, span.end + 40));
  const isNamed = isInJwk || isPairedKey || SHORT_NAMES.test(name) ||
    matchesAt(QUERY_PARAMETER, text, span.start);
  if (isNamed) return SHORT_NAME;
  return followsSecretName(text, span.start, value) ? NEAR_NAME : undefined;
}

/** Returns true if only punctuation and `CONNECTING_WORD`s separate `value` from a secret's name. */
function followsSecretName(text: string, start: number, value: string): boolean {
  if (
    value.length < MIN_UNNAMED_LENGTH || classifyValue(value)?.complexity !== ComplexityLevel.random
  ) return false;
  const words = getLinePrefix(text, start, NAME_DISTANCE).match(/[A-Za-z_][\w-]*/g) ?? [];
  const name = words.findLast((word) => !CONNECTING_WORD.test(word));
  if (name === undefined || /^(?:auth|login|pass|keys?|tokens|secrets|credentials?)$/i.test(name)) {
    return false;
  }
  const constraint = getValueConstraint(name === "unseal" ? "unseal_key" : name);
  // A commit id or digest can follow any word, so it must be a string literal.
  const isDigest = /^(?:[\da-f]{40}|[\da-f]{64})$/.test(value) && !/["']/.test(text[start - 1]);
  return constraint !== undefined && !isDigest && constraint.acceptsValue?.(value) !== false;
}

function followsProvider(text: string, start: number, value: string, name: string): boolean {
  // Commits and ids follow a provider's name in any log, so they need a variable or "key".
  const isLikeId = UUID.test(value) || /^(?:[\da-f]{40}|[\da-f]{64})$/.test(value);
  const before = getLinePrefix(text, start, PROVIDER_DISTANCE);
  const isAssigned = /[A-Z_]/.test(name) || UUID.test(value) && /[:=] ?["']$/.test(before);
  if (isLikeId && !isAssigned && !/key $/i.test(before)) return false;
  return value.length >= MIN_UNNAMED_LENGTH && endsWithProvider(before);
}

function endsWithProvider(words: string): boolean {
  for (let rest = words.toLowerCase().replace(/[^a-z\d]+/g, ""); rest !== "";) {
    for (let length = 1; length <= MAX_PROVIDER_NAME_LENGTH; length++) {
      if (PROVIDER_NAMES.has(rest.slice(-length))) return true;
    }
    rest = rest.slice(0, Math.max(0, rest.search(KEY_WORD)));
  }
  return false;
}

function isClientArgument(text: string, { start, end }: Span): boolean {
  const callee = matchAt(CALLEE, text, start)?.[1];
  if (callee === undefined || end - start < MIN_UNNAMED_LENGTH || LOOKUP.test(callee)) return false;
  return (CLIENT.test(callee) || endsWithProvider(callee.replace(/\.(?:init|[Nn]ew)$/, ""))) &&
    !matchesAt(NEXT_RANDOM, text, end);
}
