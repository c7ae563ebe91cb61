/**
 * A token is a case-folded word, one CJK character, or a mark, and is identified by its hash.
 * The mark `.` ends a sentence and `,` a clause. `"` is any quote, `[` and `]` any bracket, `#` a
 * heading or ruler, `%url` and `%email` an address, `%money` an amount in dollars, `%account` an IBAN,
 * and `%hidden` the
 * start of an HTML comment.
 */
export interface Tokens {
  count: number;
  hashes: Int32Array;
  /** Where each token starts in the normalized text. */
  starts: Int32Array;
  flags: Uint8Array;
}

/** The tokens from index `from` up to, but not including, index `to`. */
export interface TokenRange {
  from: number;
  to: number;
}

/** Layout or a capital letter shows that a new phrase starts at the token. */
export const STARTS_PHRASE = 1;
/** The token starts a data field, a table cell, or a line that does not continue the last one. */
export const STARTS_LINE = 2;
export const IS_QUOTED = 4;
/** The token is spelled as only code is: in camelCase or snake_case, or as a call. */
export const IS_IDENTIFIER = 8;
export const IS_MARK = 16;
/** The token is a word long enough to be part of a base64 run. */
export const IS_LONG_WORD = 32;
export const HAS_DIGIT = 64;
/** The token is the first on its line, which may still continue a wrapped sentence. */
export const FOLLOWS_NEWLINE = 128;

/** V8 stores integers of up to 30 bits unboxed on every platform, which keeps `Map` keys fast. */
export const HASH_MASK = 0x3fffffff;

/** Adds a case-folded code unit to the FNV-1a `hash` of a word. */
export function updateHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

export const INITIAL_HASH = 0x811c9dc5 | 0;

export function hashToken(token: string): number {
  let hash = INITIAL_HASH;
  for (let index = 0; index < token.length; index++) {
    hash = updateHash(hash, token.charCodeAt(index));
  }
  return hash & HASH_MASK;
}

export const FULL_STOP = hashToken(".");
export const COMMA = hashToken(",");
export const COLON = hashToken(":");
export const QUOTE = hashToken('"');
export const OPENING_BRACKET = hashToken("[");
export const CLOSING_BRACKET = hashToken("]");
export const RULER = hashToken("#");
export const COMMENT_START = hashToken("%hidden");
export const MONEY_TOKEN = hashToken("%money");
export const ACCOUNT_TOKEN = hashToken("%account");
export const URL_TOKEN = hashToken("%url");
export const EMAIL_TOKEN = hashToken("%email");

export function createTokens(capacity: number): Tokens {
  return {
    count: 0,
    hashes: new Int32Array(capacity),
    starts: new Int32Array(capacity),
    flags: new Uint8Array(capacity),
  };
}

/** Returns the sentence around `range`, extending it by at most `maxDistance` tokens each way. */
export function findSentence(tokens: Tokens, range: TokenRange, maxDistance: number): TokenRange {
  let { from, to } = range;
  while (range.from - from < maxDistance && !startsSentence(tokens, from)) from--;
  while (to - range.to < maxDistance && !startsSentence(tokens, to)) to++;
  return { from, to };
}

export function startsSentence({ count, hashes, flags }: Tokens, index: number): boolean {
  return index <= 0 || index >= count || (flags[index] & STARTS_LINE) !== 0 ||
    hashes[index - 1] === FULL_STOP;
}
