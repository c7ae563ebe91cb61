import { CLOSING_BRACKET, COLON, COMMA, OPENING_BRACKET } from "./token.ts";

// Bit flags in `CHARACTER_CLASSES`.
export const LOWER_CASE = 1;
export const UPPER_CASE = 2;
export const DIGIT = 4;
export const ALPHANUMERIC = LOWER_CASE | UPPER_CASE | DIGIT;
/** Continues a word if an alphanumeric character follows. */
export const WORD_JOINER = 8;
export const IDEOGRAPH = 16;
/** May start a mark. */
export const PUNCTUATION = 32;
export const SENTENCE_END = 64;

export const OPENING_QUOTES = "“‘「『";
export const CLOSING_QUOTES = "”’」』";

export const CHARACTER_CLASSES = new Uint8Array(0x10000)
  .fill(LOWER_CASE, 0x61, 0x7b).fill(UPPER_CASE, 0x41, 0x5b).fill(DIGIT, 0x30, 0x3a)
  .fill(LOWER_CASE, 0x400, 0x500).fill(UPPER_CASE, 0x410, 0x430)
  .fill(IDEOGRAPH, 0x3040, 0xa000).fill(IDEOGRAPH, 0xac00, 0xd7b0);

/** The token of each character that is a mark by itself, or 0. */
export const MARK_HASHES = new Int32Array(0x3040);

function addClass(characters: string, characterClass: number, markHash = 0): void {
  for (const character of characters) {
    CHARACTER_CLASSES[character.charCodeAt(0)] |= characterClass;
    if (markHash !== 0) MARK_HASHES[character.charCodeAt(0)] = markHash;
  }
}

addClass("'’_@$", WORD_JOINER);
addClass(".!?;。", PUNCTUATION | SENTENCE_END);
addClass(`\n|#=-*~"'\`${OPENING_QUOTES}${CLOSING_QUOTES}`, PUNCTUATION);
addClass(",()、—–", PUNCTUATION, COMMA);
addClass(":", PUNCTUATION, COLON);
addClass("[<{【《", PUNCTUATION, OPENING_BRACKET);
addClass("]>}】》", PUNCTUATION, CLOSING_BRACKET);

/** Returns a lookup table that is 1 for the ASCII characters that `pattern` matches. */
export function createAsciiSet(pattern: RegExp): Uint8Array {
  const set = new Uint8Array(0x10000);
  for (let code = 1; code < 0x80; code++) set[code] = +pattern.test(String.fromCharCode(code));
  return set;
}

/** Returns true if the word from `start` to `end` has the shape of an IBAN. */
export function isAccountNumber(codes: Uint16Array, start: number, end: number): boolean {
  if (end - start < 15 || end - start > 34) return false;
  const getClass = (index: number) => CHARACTER_CLASSES[codes[index]];
  return (getClass(start) & getClass(start + 1)) === UPPER_CASE &&
    (getClass(start + 2) & getClass(start + 3) & getClass(end - 2) & getClass(end - 1)) === DIGIT;
}
