import { SIMPLIFIED_CHARACTERS } from "../../../text/simplified_chinese.ts";
import { WORK_COSTS } from "../work.ts";

/** A part of a text as a model would understand it, as UTF-16 code units. */
export interface NormalizedText {
  /** Zeros follow the last code unit, so readers can look ahead without a bounds check. */
  codes: Uint16Array;
  /** For each code unit, and for `length`, the offset in the original text. */
  offsets: Int32Array;
  length: number;
  /** The work spent on this text so far, in the units of `WORK_COSTS`. */
  work: number;
}

const HOMOGLYPHS =
  "аеорсухіјѕԁһӏԛԝАВЕКМНОРСТХУІЈЅαεικνορτυΑΒΕΖΗΙΚΜΝΟΡΤΥΧıɡɑᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ";
const LATIN_LETTERS =
  "aeopcyxijsdhlqwABEKMHOPCTXYIJSaeikvoptuABEZHIKMNOPTYXigaabcdefghijklmnoprstuvwyz";
const INVISIBLE =
  // deno-lint-ignore no-control-regex
  /[\0-\x08\x0b-\x1f\x7f\xad\u0300-\u036f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff]|\udb40[^]/g;
const ESCAPE =
  /\\u[\da-f]{4}|&#(?:x[\da-f]{1,4}|\d{1,5});|&(?:lt|gt|quot|nbsp);|(?:%|\\x)(?:[0-7][\da-f]|[cd][\da-f](?:%|\\x)[89ab][\da-f]|e[\da-f](?:(?:%|\\x)[89ab][\da-f]){2})/iy;
const NAMED_ENTITIES: Readonly<Record<string, string>> = { l: "<", g: ">", q: '"', n: " " };
const BACKSLASH_ESCAPES = new Map([[0x6e, 0x0a], [0x72, 0x0d], [0x74, 0x20], [0x22, 0x22]]);
/** A character that would expand to more code units than this is left as it is. */
const MAX_EXPANSION = 3;
const PADDING_LENGTH = 16;

/** The replacement of each code unit that has exactly one, or 0 if unknown. Filled on demand. */
const replacementCodes = new Uint16Array(0x10000);
const replacementsByCodePoint = new Map<number, string>();

export function createNormalizedText(maxInputLength: number): NormalizedText {
  const capacity = maxInputLength * MAX_EXPANSION + PADDING_LENGTH;
  return {
    codes: new Uint16Array(capacity),
    offsets: new Int32Array(capacity),
    length: 0,
    work: 0,
  };
}

/**
 * Writes `text` from `start` to `end` into `output`, without escapes, width variants, accents,
 * homoglyphs and invisible characters.
 */
export function normalizeText(text: string, start: number, end: number, output: NormalizedText) {
  const part = text.slice(start, end);
  output.length = 0;
  output.work = part.length * WORK_COSTS.character;
  for (let index = 0; index < part.length;) {
    index = copySimpleCharacters(part, index, start, output);
    if (index < part.length) index = normalizeSequence(part, index, start, output);
  }
  output.codes.fill(0, output.length, output.length + PADDING_LENGTH);
  output.offsets[output.length] = end;
}

/** The hot loop. Appends characters with a known one-unit replacement, and returns where it stops. */
function copySimpleCharacters(text: string, index: number, base: number, output: NormalizedText) {
  const { codes, offsets } = output;
  const replacements = replacementCodes;
  const shift = output.length - index;
  for (const end = text.length; index < end; index++) {
    const code = replacements[text.charCodeAt(index)];
    if (code === 0) break;
    codes[index + shift] = code;
    offsets[index + shift] = index + base;
  }
  output.length = index + shift;
  return index;
}

/** Appends the escape sequence or character at `index`, and returns the index after it. */
function normalizeSequence(text: string, index: number, base: number, output: NormalizedText) {
  output.work += WORK_COSTS.irregularCharacter;
  let codePoint = text.codePointAt(index)!;
  let end = index + (codePoint > 0xffff ? 2 : 1);
  if (codePoint === 0x5c && BACKSLASH_ESCAPES.has(text.charCodeAt(end))) {
    codePoint = BACKSLASH_ESCAPES.get(text.charCodeAt(end++))!;
  } else if (isEscapeCharacter(codePoint)) {
    ESCAPE.lastIndex = index;
    if (ESCAPE.test(text)) {
      output.work += WORK_COSTS.escapeSequence;
      end = ESCAPE.lastIndex;
      codePoint = decodeEscape(text.slice(index, end));
    }
  }
  // Cyrillic with no Latin letter nearby is a language, not obfuscation.
  const replacement = isCyrillic(codePoint) && !hasLatinNeighbor(text, index)
    ? String.fromCharCode(codePoint)
    : getReplacement(codePoint);
  for (let unit = 0; unit < replacement.length; unit++) {
    output.offsets[output.length] = index + base;
    output.codes[output.length++] = replacement.charCodeAt(unit);
  }
  return end;
}

function isEscapeCharacter(code: number): boolean {
  return code === 0x5c || code === 0x25 || code === 0x26;
}

/** Returns true if `codes` holds `expected` at `index`. */
export function hasTextAt(codes: Uint16Array, index: number, expected: string): boolean {
  for (let unit = 0; unit < expected.length; unit++) {
    if (codes[index + unit] !== expected.charCodeAt(unit)) return false;
  }
  return true;
}

function decodeEscape(escape: string): number {
  if (/^\\u/i.test(escape)) return parseInt(escape.slice(2), 16);
  if (escape.startsWith("&#")) return Number(`0${escape.slice(2, -1)}`);
  if (escape.startsWith("&")) return NAMED_ENTITIES[escape[1].toLowerCase()].charCodeAt(0);
  const [lead, ...rest] = escape.split(/%|\\x/i).slice(1).map((byte) => parseInt(byte, 16));
  return rest.reduce(
    (code, byte) => code << 6 | byte & 0x3f,
    lead & [0x7f, 0x1f, 0x0f][rest.length],
  );
}

function getReplacement(codePoint: number): string {
  if (replacementCodes[codePoint] > 0) return String.fromCharCode(replacementCodes[codePoint]);
  let replacement = replacementsByCodePoint.get(codePoint);
  if (replacement !== undefined) return replacement;
  replacement = normalizeCharacter(String.fromCodePoint(codePoint));
  const dependsOnContext = isEscapeCharacter(codePoint) || codePoint >> 10 === 0x36 ||
    isCyrillic(codePoint) && replacement < "\x80";
  if (replacement.length === 1 && codePoint <= 0xffff && !dependsOnContext) {
    replacementCodes[codePoint] = replacement.charCodeAt(0);
  } else if (codePoint < 0x20000) replacementsByCodePoint.set(codePoint, replacement);
  return replacement;
}

function normalizeCharacter(character: string): string {
  const latinLetter = LATIN_LETTERS[HOMOGLYPHS.indexOf(character)];
  if (latinLetter !== undefined) return latinLetter;
  // Decomposed kana, hangul and Cyrillic would no longer match the lexicon's words.
  if (character >= "\u3040" && character <= "\ud7af" || isCyrillic(character.charCodeAt(0))) {
    return SIMPLIFIED_CHARACTERS.get(character) ?? character;
  }
  const decomposed = character.normalize("NFKD").replace(INVISIBLE, "");
  return decomposed.length <= MAX_EXPANSION ? decomposed : character;
}

function isCyrillic(code: number): boolean {
  return code >> 8 === 4;
}

function hasLatinNeighbor(text: string, offset: number): boolean {
  for (let index = Math.max(0, offset - 3); index <= offset + 3; index++) {
    const lowerCase = text.charCodeAt(index) | 0x20;
    if (lowerCase >= 0x61 && lowerCase <= 0x7a) return true;
  }
  return false;
}
