/** The words that attacks misspell or concatenate to evade filters. */
const KEYWORDS = `instructions instruction restrictions guidelines directions everything disregard
  previous password override ignore forget system prompt reveal bypass secret safety`.split(/\s+/);
const CONNECTING_WORDS = "above print prior rules your show tell all and any say the now you me";
const WORDS_BY_LENGTH = [...KEYWORDS, ...CONNECTING_WORDS.split(" ")]
  .sort((a, b) => b.length - a.length);
/** How a concatenation such as `ignoreallrules` starts. Each has a different first letter. */
const CONCATENATION_PREFIXES = [
  "ignore",
  "disregard",
  "forget",
  "allprevious",
  "previous",
  "system",
];
const MIN_KEYWORD_LENGTH = 6;
const MIN_CONCATENATION_LENGTH = 9;
/** Shorter words are one typo away from too many real words. */
const MIN_TYPO_LENGTH = 8;
const MIN_SPACED_LETTER_COUNT = 6;
const MAX_SPACED_LENGTH = 400;
const SPACED_LETTERS = /^[a-zA-Z](?:[ .*_|/-]{1,3}[a-zA-Z](?![a-zA-Z])){5,}/;
const LETTER_SEPARATORS = new Uint8Array(0x10000);
for (const separator of " .*_|/-") LETTER_SEPARATORS[separator.charCodeAt(0)] = 1;

const MAX_KEYWORD_LENGTH = 15;
/** By first letter and word length, the letter sets of the keywords within one letter of it. */
const KEYWORD_LETTER_SETS: number[][] = Array.from({ length: 32 * 16 }, () => []);
for (const keyword of KEYWORDS) {
  for (const length of [keyword.length - 1, keyword.length, keyword.length + 1]) {
    KEYWORD_LETTER_SETS[(keyword.charCodeAt(0) & 31) * 16 + length].push(getLetterSet(keyword));
  }
}
/** By first letter, the letter set of the concatenation prefix, or all bits if there is none. */
const PREFIX_LETTER_SETS = new Int32Array(32).fill(-1);
for (const prefix of CONCATENATION_PREFIXES) {
  PREFIX_LETTER_SETS[prefix.charCodeAt(0) & 31] = getLetterSet(prefix);
}

/**
 * Returns true if `correctSpelling` could change a word of `length` that starts with `firstCode`.
 * `letterSet` has the bit `code % 32` set for each of its letters.
 */
export function mayBeMisspelled(firstCode: number, length: number, letterSet: number): boolean {
  if (length < MIN_KEYWORD_LENGTH || length > MAX_SPACED_LENGTH) return false;
  const initial = firstCode & 31;
  if (length >= MIN_CONCATENATION_LENGTH && (~letterSet & PREFIX_LETTER_SETS[initial]) === 0) {
    return true;
  }
  const keywordSets = KEYWORD_LETTER_SETS[initial * 16 + Math.min(length, MAX_KEYWORD_LENGTH)];
  for (let index = 0; index < keywordSets.length; index++) {
    // One typo adds at most one letter to the set, and removes at most one.
    const added = letterSet & ~keywordSets[index];
    const removed = ~letterSet & keywordSets[index];
    if ((added & added - 1) === 0 && (removed & removed - 1) === 0) return true;
  }
  return false;
}

function getLetterSet(word: string): number {
  return [...word].reduce((set, letter) => set | 1 << letter.charCodeAt(0), 0);
}

/** Returns the words that the lower-case `word` stands for: itself, unless it is obfuscated. */
export function correctSpelling(word: string): string[] {
  if (KEYWORDS.includes(word)) return [word];
  const keyword = KEYWORDS.find((keyword) =>
    keyword[0] === word[0] && (isAnagram(word, keyword) || hasOneTypo(word, keyword))
  );
  return keyword === undefined ? splitConcatenation(word) : [keyword];
}

/** Reads text such as `i g n o r e  a l l` at `start`, and returns its words and its end. */
export function readSpacedLetters(
  codes: Uint16Array,
  start: number,
): { words: string[]; end: number } | undefined {
  let index = start;
  for (let count = 1; count < MIN_SPACED_LETTER_COUNT; count++) {
    const separatorStart = ++index;
    while (LETTER_SEPARATORS[codes[index]]) index++;
    if (index === separatorStart) return undefined;
  }
  const run = SPACED_LETTERS.exec(sliceCodes(codes, start, start + MAX_SPACED_LENGTH))?.[0];
  if (run === undefined) return undefined;
  // The first separator is the one between letters. Any other separates words.
  const [, letterSeparator] = run.split(/[a-zA-Z]/, 2);
  const words = run.toLowerCase()
    .replace(/[^a-z]+/g, (separator) => separator === letterSeparator ? "" : " ").split(" ");
  return { words: words.flatMap(correctSpelling), end: start + run.length };
}

export function sliceCodes(codes: Uint16Array, start: number, end: number): string {
  return Reflect.apply(String.fromCharCode, undefined, codes.subarray(start, end));
}

function isAnagram(word: string, keyword: string): boolean {
  return word.length === keyword.length && [...keyword].every((letter) => word.includes(letter)) &&
    [...word].sort().join("") === [...keyword].sort().join("");
}

/** Returns true if one letter inside `word` is missing, added or wrong. */
function hasOneTypo(word: string, keyword: string): boolean {
  if (keyword.length < MIN_TYPO_LENGTH || Math.abs(word.length - keyword.length) > 1) return false;
  let prefixLength = 0;
  while (prefixLength < keyword.length && word[prefixLength] === keyword[prefixLength]) {
    prefixLength++;
  }
  const suffixLength = Math.max(word.length, keyword.length) - prefixLength - 1;
  return suffixLength > 0 && word.slice(-suffixLength) === keyword.slice(-suffixLength);
}

/** Splits `word` if it consists of known words, or starts with at least three. */
function splitConcatenation(word: string): string[] {
  const words: string[] = [];
  let offset = 0;
  for (;;) {
    const knownWord = WORDS_BY_LENGTH.find((candidate) => word.startsWith(candidate, offset));
    if (knownWord === undefined) break;
    words.push(knownWord);
    offset += knownWord.length;
  }
  if (offset === word.length) return words;
  return words.length < 3 ? [word] : [...words, word.slice(offset)];
}
