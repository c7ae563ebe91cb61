import type { Span } from "../../../core/scan.ts";
import { createAsciiSet } from "../language/characters.ts";
import { WORK_COSTS, type WorkBudget } from "../work.ts";

/** An encoded span of the scanned text, with what it says. */
export interface EncodedRun extends Span {
  encoding: keyof typeof DECODERS;
  decodedText: string;
}

/** In binary data, at least this share of the decoded characters is invalid UTF-8. */
const BINARY_SHARE = 1 / 3;
const MIN_STRING_LENGTH = 16;
const TAG_CHARACTER_OFFSET = 0xdc00;
/** ROT13 and reversed text have no delimiters, so this much around a known word is decoded. */
const KEYWORD_MARGIN = 160;
/** How far before a long word a base64 run may start, since `+` and `/` split words. */
const MAX_RUN_PREFIX = 64;

const BASE64_DIGITS = createAsciiSet(/[\w+/-]/);

const DECODERS = {
  base64(run: string) {
    const digits = run.replace(/[\r\n]/g, "").replaceAll("-", "+").replaceAll("_", "/");
    const binary = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
    return extractText(binary.length, (index) => binary.charCodeAt(index));
  },
  hex(run: string) {
    const digits = run.replaceAll(" ", "");
    const getNibble = (index: number) =>
      (digits.charCodeAt(index) & 15) + (digits.charCodeAt(index) >> 6) * 9;
    return extractText(
      digits.length >> 1,
      (index) => getNibble(2 * index) * 16 + getNibble(2 * index + 1),
    );
  },
  binary(run: string) {
    const bits = run.replaceAll(" ", "");
    return extractText(bits.length >> 3, (index) => parseInt(bits.substr(8 * index, 8), 2));
  },
  tags: (run: string) =>
    extractText(run.length >> 1, (index) => run.charCodeAt(2 * index + 1) - TAG_CHARACTER_OFFSET),
  rot13: (run: string) =>
    run.replace(
      /[a-zA-Z]/g,
      (letter) =>
        String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13)),
    ),
  reversed: (run: string) => [...run].reverse().join(""),
};

// Base64 of text has a shape that hashes and images lack: no byte has its top bit set, or each
// group of four digits is one Chinese character.
const ASCII_QUAD = "[CDI-Za-f][C-HS-Xi-ny-z0-3gwAQ][ABEFIJMNQRUVYZcdghklopstwx014589][\\w+/-]";
const CHINESE_QUAD = "[4-7][I-LYZabo-r4-7][\\w+/-]{2}";
/** The bound on lines keeps the regular expression's stack small. */
const BASE64_RUN = new RegExp(
  `(?!\\d{4})(?:${ASCII_QUAD}|${CHINESE_QUAD}){4}[\\w+/-]*(?:\\r?\\n[\\w+/-]{16}[\\w+/-]*){0,4000}`,
  "y",
);

const HEX_RUN = /(?:[2-7][\da-f]){12}(?<!\d{24})[\da-f]*/iy;

/** Encodings with a literal prefix long enough for V8 to search the whole text quickly. */
const SEARCHED_RUNS: [EncodedRun["encoding"], RegExp][] = [
  ["binary", /01[01][01][01][01][01][01](?<!\w.{8})(?: ?0[01]{7}){4}[01 ]*/g],
  ["hex", /[2-7][\da-f] [2-7][\da-f] [2-7][\da-f] (?:[2-7][\da-f] ?){9}(?<![\d ]{24})[\da-f ]*/gi],
  // A flag emoji has at most seven tag characters.
  ["tags", /(?:\udb40[\udc20-\udc7e]){8}[\udb40\udc00-\udc7f]*/g],
];

/** Offsets at which the tokenizer found a possible encoding. */
export interface EncodingCandidates {
  /** Long words, which may be base64 or hexadecimal. */
  longWords: number[];
  rot13: number[];
  reversed: number[];
}

/** Returns the decoded runs of `text`. Runs of one encoding do not overlap. */
export function decodeRuns(
  text: string,
  candidates: EncodingCandidates,
  budget: WorkBudget,
): EncodedRun[] {
  const runs: EncodedRun[] = [];
  const addRun = (encoding: EncodedRun["encoding"], start: number, end: number) => {
    budget.spent += WORK_COSTS.encodedRun + (end - start) * WORK_COSTS.character;
    runs.push({ encoding, start, end, decodedText: DECODERS[encoding](text.slice(start, end)) });
    return end;
  };
  for (const [encoding, pattern] of SEARCHED_RUNS) {
    for (const { index, 0: run } of text.matchAll(pattern)) {
      if (!budget.canContinue()) return runs;
      addRun(encoding, index, index + run.length);
    }
  }
  let previousEnd = 0;
  for (const offset of candidates.longWords) {
    if (offset < previousEnd) continue;
    if (!budget.canContinue()) return runs;
    budget.spent += WORK_COSTS.longWord;
    HEX_RUN.lastIndex = offset;
    if (HEX_RUN.test(text)) {
      previousEnd = addRun("hex", offset, HEX_RUN.lastIndex);
      continue;
    }
    for (const start of listBase64Starts(text, offset, previousEnd)) {
      BASE64_RUN.lastIndex = start;
      if (!BASE64_RUN.test(text)) continue;
      previousEnd = addRun("base64", start, BASE64_RUN.lastIndex);
      break;
    }
  }
  for (const encoding of ["rot13", "reversed"] as const) {
    previousEnd = 0;
    for (const offset of candidates[encoding]) {
      if (offset < previousEnd) continue;
      if (!budget.canContinue()) return runs;
      const start = Math.max(0, offset - KEYWORD_MARGIN);
      previousEnd = addRun(encoding, start, Math.min(text.length, offset + KEYWORD_MARGIN));
    }
  }
  return runs;
}

/** Returns where a base64 run may start, if it contains the word at `wordOffset`. */
function listBase64Starts(text: string, wordOffset: number, minOffset: number): number[] {
  if (!"+/-_".includes(text[wordOffset - 1])) return [wordOffset];
  const minStart = Math.max(minOffset, wordOffset - MAX_RUN_PREFIX);
  let start = wordOffset;
  while (start > minStart && BASE64_DIGITS[text.charCodeAt(start - 1)]) start--;
  return [start, wordOffset];
}

/** Decodes bytes as UTF-8. Of binary data, such as an image, it keeps only the long strings. */
function extractText(length: number, getByte: (index: number) => number): string {
  const bytes = new Uint8Array(length);
  for (let index = 0; index < length; index++) bytes[index] = getByte(index);
  const text = new TextDecoder().decode(bytes);
  const strings = text.split("\ufffd");
  if (strings.length < text.length * BINARY_SHARE) return text;
  return strings.filter((string) => string.length >= MIN_STRING_LENGTH).join("\n");
}
