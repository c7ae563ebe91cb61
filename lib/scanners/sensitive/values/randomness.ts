import { isAlphanumeric, isDigit } from "../text_offsets.ts";

/** For each letter from a to z, the letters that often follow it in words and identifiers. */
const COMMON_SUCCESSORS = (
  "bcdfgiklmnprstuvwxy aeijlorsuy acehiklortuy abdeilorsuy abcdefglmnpqrstvwxy aefilortuy " +
  "aeghilnorsu aeiortu abcdefglmnoprstvxz aeosu aeis adefilostuy abeilmopsuy acdefgiklnopstuvy " +
  "abcdfgiklmnoprstuvwx adehiloprstuy lu acdegiklmnorstuvy acehiklopstuwy acehiloprstuy " +
  "abcdefgilmnprst aeio aehinors ceipt eilmnopst aeio"
).split(" ");

/** The share of rare character pairs is near 0.7 in random text, and under 0.3 in identifiers. */
const MIN_RARE_PAIR_SHARE = 0.4;
const MIN_RARE_PAIR_COUNT = 4;
/** In a longer text, this many rare pairs among `WINDOW_SIZE` characters indicate a random part. */
const MIN_WINDOW_RARE_PAIR_COUNT = 7;
const WINDOW_SIZE = 24;

const PairKind = { other: 1, common: 2, rare: 3 } as const;
/** Caches the kind of each pair of ASCII characters at the index `first << 7 | second`. */
const PAIR_KINDS = new Uint8Array(1 << 14);

function classifyPair(first: number, second: number): number {
  if (!isAlphanumeric(first) || !isAlphanumeric(second)) return PairKind.other;
  if (isDigit(first) || isDigit(second)) {
    return isDigit(first) && isDigit(second) ? PairKind.other : PairKind.rare;
  }
  const startsWord = first >= 97 && second < 97;
  const isCommon = COMMON_SUCCESSORS[(first | 32) - 97].includes(String.fromCharCode(second | 32));
  return isCommon && !startsWord ? PairKind.common : PairKind.rare;
}

/** Returns the kind of the pair of characters that ends at `index`. */
function getPairKind(text: string, index: number): number {
  const first = text.charCodeAt(index - 1);
  const second = text.charCodeAt(index);
  if ((first | second) >= 128) return PairKind.other;
  return PAIR_KINDS[first << 7 | second] ||= classifyPair(first, second);
}

/** Returns true if the text from `start` to `end` is random as a whole or in some part. */
export function hasRandomPart(text: string, start: number, end: number): boolean {
  let rarePairCount = 0;
  // One bit for each recent pair, set if it is rare.
  let history = 0;
  for (let index = start + 1; index < end; index++) {
    const bit = Number(getPairKind(text, index) === PairKind.rare);
    history = history << 1 | bit;
    rarePairCount += bit - (history >> WINDOW_SIZE & 1);
    if (rarePairCount >= MIN_WINDOW_RARE_PAIR_COUNT) return true;
  }
  return rarePairCount >= MIN_RARE_PAIR_COUNT && isRandomText(text.slice(start, end));
}

const SAMPLE_LENGTH = 128;

/**
 * Returns true if many adjacent characters of `value` form pairs that are rare in words and
 * numbers.
 */
export function isRandomText(value: string): boolean {
  let pairCount = 0;
  let rarePairCount = 0;
  for (let index = 1; index < Math.min(value.length, SAMPLE_LENGTH); index++) {
    const kind = getPairKind(value, index);
    if (kind !== PairKind.other) pairCount++;
    if (kind === PairKind.rare) rarePairCount++;
  }
  return rarePairCount >= MIN_RARE_PAIR_COUNT && rarePairCount > pairCount * MIN_RARE_PAIR_SHARE;
}

/** Returns true if each letter of `letters` commonly follows the one before it. */
export function isWordLike(letters: string): boolean {
  return countRarePairs(letters) <= (letters.length - 1) / 6;
}

function countRarePairs(letters: string): number {
  const word = letters.toLowerCase();
  let rarePairCount = 0;
  for (let index = 1; index < word.length; index++) {
    if (!COMMON_SUCCESSORS[word.charCodeAt(index - 1) - 97].includes(word[index])) rarePairCount++;
  }
  return rarePairCount;
}

/** Returns true if `value` is a generated password, whose symbols can resemble code by chance. */
export function isGeneratedPassword(value: string): boolean {
  return /^(?=.*[A-Z])(?=.*[a-z])(?=.+[!@#$%^&*].)[\w!@#$%^&*+=?~-]{8,128}$/.test(value) &&
    isRandomText(value.replace(/\W/g, "0"));
}

/** Words in camel case, each with an optional short number. */
const CAMEL_CASE_WORD = /[A-Z]?[a-z]{2,}\d{0,2}/g;

/** Returns true if `value` is a random token in mixed case, which can be as short as 8 characters. */
export function isShortToken(value: string): boolean {
  if (!/^(?=.*[A-Z])(?=.*[a-z])[\w+/-]{8,64}={0,2}$/.test(value) || !isRandomText(value)) {
    return false;
  }
  return !isIdentifier(value);
}

/** Returns true if words make up most of `value`, as in a camel-case identifier. */
export function isIdentifier(value: string): boolean {
  const words = value.match(CAMEL_CASE_WORD) ?? [];
  const commonWords = words.filter((word) =>
    word.length > 2 && isWordLike(word.replace(/\d+/, ""))
  );
  return commonWords.join("").length >= value.length * 0.6;
}

/** Returns true if `value` is letters, of which at least 40% of the adjacent pairs are rare. */
export function isUnpronounceable(value: string): boolean {
  if (!/^[A-Za-z]+$/.test(value)) return false;
  return countRarePairs(value) >= Math.max(2, (value.length - 1) * MIN_RARE_PAIR_SHARE);
}
