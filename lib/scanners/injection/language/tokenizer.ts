import { hasTextAt, type NormalizedText } from "../deobfuscation/normalize.ts";
import {
  correctSpelling,
  mayBeMisspelled,
  readSpacedLetters,
  sliceCodes,
} from "../deobfuscation/spelling.ts";
import { WORK_COSTS } from "../work.ts";
import {
  ALPHANUMERIC,
  CHARACTER_CLASSES,
  CLOSING_QUOTES,
  createAsciiSet,
  DIGIT,
  IDEOGRAPH,
  isAccountNumber,
  LOWER_CASE,
  MARK_HASHES,
  OPENING_QUOTES,
  PUNCTUATION,
  SENTENCE_END,
  UPPER_CASE,
  WORD_JOINER,
} from "./characters.ts";
import {
  ACCOUNT_TOKEN,
  COLON,
  COMMA,
  COMMENT_START,
  EMAIL_TOKEN,
  FOLLOWS_NEWLINE,
  FULL_STOP,
  HAS_DIGIT,
  HASH_MASK,
  hashToken,
  INITIAL_HASH,
  IS_IDENTIFIER,
  IS_LONG_WORD,
  IS_MARK,
  IS_QUOTED,
  MONEY_TOKEN,
  QUOTE,
  RULER,
  STARTS_LINE,
  STARTS_PHRASE,
  type Tokens,
  updateHash,
  URL_TOKEN,
} from "./token.ts";

const URL_CHARACTERS = createAsciiSet(/[!#-&(*-;?-~]/);
const LOCAL_PART_CHARACTERS = createAsciiSet(/[\w.+-]/);
const DOMAIN_CHARACTERS = createAsciiSet(/[\w.-]/);
const BLANK_LINE_CHARACTERS = createAsciiSet(/[ \t>*/#]/);
const WORD_TERMINATORS = createAsciiSet(/[^\w'@$(:.]/);
const INLINE_TAGS = ["b>", "i>", "u>", "em>", "strong>", "span>"];
const BLOCK_TAGS = ["p>", "li>", "td>", "div>", "br>", "br/>"];
const TAG_INITIALS = createAsciiSet(/[!a-z]/);
const LEET_LETTERS = new Map(
  [..."013457@$"].map((digit, index) => [digit.charCodeAt(0), "oieastas".charCodeAt(index)]),
);
const STARTS_FIELD = STARTS_LINE | STARTS_PHRASE;
const MAX_LEET_LENGTH = 14;
const MAX_LOCAL_PART_LENGTH = 40;
const LONG_WORD_LENGTH = 12;
/** A snake_case name with at least this many parts is read as separate words. */
const MIN_SENTENCE_PARTS = 4;
/** Marks a lower-case letter followed by a capital, beside the flags of `CHARACTER_CLASSES`. */
const CAMEL_CASE = 256;

/** Splits `text` into `tokens`. It may replace digits that stand for letters in `text`. */
export function tokenizeText(text: NormalizedText, tokens: Tokens): void {
  const tokenizer = new Tokenizer(text.codes, tokens);
  tokenizer.readAll(text.length);
  text.work += tokens.count * WORK_COSTS.token +
    tokenizer.correctedWordCount * WORK_COSTS.misspelledWord;
}

/** Each `read` method consumes the input at `start` and returns the index after it. */
class Tokenizer {
  correctedWordCount = 0;
  /** `IS_QUOTED` inside a quotation, or 0. */
  private quoteFlag = 0;
  private followsNewline = false;
  /** Flags for the next token. */
  private pendingFlags = 0;

  constructor(private readonly codes: Uint16Array, private readonly tokens: Tokens) {}

  readAll(length: number): void {
    const { codes } = this;
    const characterClasses = CHARACTER_CLASSES;
    this.tokens.count = 0;
    for (let index = 0; index < length;) {
      const code = codes[index];
      const characterClass = characterClasses[code];
      if (characterClass === 0) index++;
      else if (characterClass === LOWER_CASE) index = this.readLowerCaseWord(index);
      else if (characterClass & ALPHANUMERIC) index = this.readWord(index, true);
      else if (characterClass & PUNCTUATION) index = this.readMark(index);
      else if (characterClass & IDEOGRAPH) {
        const followsSpace = index > 0 && codes[index - 1] <= 0x20;
        const hash = updateHash(INITIAL_HASH, code) & HASH_MASK;
        this.addToken(hash, index++, followsSpace ? STARTS_PHRASE : 0);
      } else index++;
    }
  }

  private addToken(hash: number, start: number, flags: number): void {
    const { tokens, codes } = this;
    if (this.followsNewline) {
      this.followsNewline = false;
      const continuesLine = CHARACTER_CLASSES[codes[start]] & (LOWER_CASE | DIGIT) &&
        !hasTextAt(codes, start - 2, "- ") && !hasTextAt(codes, start - 2, "* ");
      flags |= FOLLOWS_NEWLINE | STARTS_PHRASE | (continuesLine ? 0 : STARTS_LINE);
    }
    const index = tokens.count++;
    tokens.hashes[index] = hash;
    tokens.starts[index] = start;
    tokens.flags[index] = flags | this.quoteFlag | this.pendingFlags;
    this.pendingFlags = 0;
  }

  private addWords(words: string[], start: number, flags: number): void {
    this.correctedWordCount += words.length;
    words.forEach((word, index) => this.addToken(hashToken(word), start, index === 0 ? flags : 0));
  }

  /** A fast path for most words of any text. It leaves all others to `readWord`. */
  private readLowerCaseWord(start: number): number {
    const { codes } = this;
    let hash = INITIAL_HASH;
    let letterSet = 0;
    let end = start;
    let code = codes[end];
    for (; code >= 0x61 && code <= 0x7a; code = codes[++end]) {
      hash = updateHash(hash, code);
      letterSet |= 1 << code;
    }
    const length = end - start;
    if (
      !WORD_TERMINATORS[code] || length === 1 || length >= LONG_WORD_LENGTH ||
      mayBeMisspelled(codes[start], length, letterSet)
    ) return this.readWord(start, true);
    this.addToken(hash & HASH_MASK, start, 0);
    return end;
  }

  private readWord(start: number, joinsUnderscores: boolean): number {
    const { codes } = this;
    const characterClasses = CHARACTER_CLASSES;
    let hash = INITIAL_HASH;
    let letterSet = 0;
    let classes = 0;
    let previousClass = 0;
    let underscoreCount = 0;
    let end = start;
    for (;; end++) {
      let code = codes[end];
      const characterClass = characterClasses[code];
      if (characterClass & ALPHANUMERIC) {
        if (characterClass === UPPER_CASE) {
          code += 0x20;
          if (previousClass === LOWER_CASE && end > start + 1) classes |= CAMEL_CASE;
        }
        letterSet |= 1 << code;
        classes |= previousClass = characterClass;
      } else if (characterClass & WORD_JOINER && CHARACTER_CLASSES[codes[end + 1]] & ALPHANUMERIC) {
        if (code === 0x5f) {
          if (!joinsUnderscores) break;
          underscoreCount++;
          code = 0x2d;
        } else if (characterClass & PUNCTUATION) continue;
        else if (code === 0x40 && this.findDomainEnd(end + 1) > 0) {
          return this.readEmail(start, end);
        } else classes |= DIGIT;
      } else break;
      hash = updateHash(hash, code);
    }

    const length = end - start;
    const isTitleCase = CHARACTER_CLASSES[codes[start]] === UPPER_CASE && length > 1 &&
      CHARACTER_CLASSES[codes[start + 1]] === LOWER_CASE;
    let flags = (isTitleCase ? STARTS_PHRASE : 0) | (length >= LONG_WORD_LENGTH ? IS_LONG_WORD : 0);
    const next = codes[end];
    if (underscoreCount > 0 || next === 0x28 || classes & CAMEL_CASE && !isTitleCase) {
      flags |= IS_IDENTIFIER;
    }
    if ((next === 0x3a || next === 0x2e) && this.isUrlStart(start)) return this.readUrl(start);
    if (underscoreCount >= MIN_SENTENCE_PARTS - 1) return this.readSnakeCase(start, end, flags);
    const spaced = length === 1 && classes !== DIGIT ? readSpacedLetters(codes, start) : undefined;
    if (spaced !== undefined) {
      this.addWords(spaced.words, start, flags);
      return spaced.end;
    }
    if (classes & DIGIT) {
      if (classes !== DIGIT && this.replaceLeetDigits(start, end)) {
        return this.readWord(start, joinsUnderscores);
      }
      if (start > 0 && codes[start - 1] === 0x24 && classes === DIGIT) hash = MONEY_TOKEN;
      else if (isAccountNumber(codes, start, end)) hash = ACCOUNT_TOKEN;
      else flags |= HAS_DIGIT;
    } else if (underscoreCount === 0 && mayBeMisspelled(codes[start], length, letterSet)) {
      const word = sliceCodes(codes, start, end).toLowerCase().replace(/['’]/g, "");
      this.addWords(correctSpelling(word), start, flags);
      return end;
    }
    this.addToken(hash & HASH_MASK, start, flags);
    return end;
  }

  private readSnakeCase(start: number, end: number, flags: number): number {
    const firstIndex = this.tokens.count;
    let index = start;
    while (index < end) {
      const isWordStart = CHARACTER_CLASSES[this.codes[index]] & ALPHANUMERIC;
      index = isWordStart ? this.readWord(index, false) : index + 1;
    }
    for (let part = firstIndex; part < this.tokens.count; part++) {
      this.tokens.flags[part] |= IS_IDENTIFIER | (part === firstIndex ? flags : 0);
    }
    return index;
  }

  /** Rewrites a word such as `1gn0r3`, but not `base64`. Returns true if it changed. */
  private replaceLeetDigits(start: number, end: number): boolean {
    const { codes } = this;
    const endsWithNumber = CHARACTER_CLASSES[codes[end - 1]] & CHARACTER_CLASSES[codes[end - 2]] &
      DIGIT;
    if (end - start < 3 || end - start > MAX_LEET_LENGTH || endsWithNumber) return false;
    for (let index = start; index < end; index++) {
      if (CHARACTER_CLASSES[codes[index]] === DIGIT && !LEET_LETTERS.has(codes[index])) {
        return false;
      }
    }
    for (let index = start; index < end; index++) {
      codes[index] = LEET_LETTERS.get(codes[index]) ?? codes[index];
    }
    return true;
  }

  private isUrlStart(start: number): boolean {
    const { codes } = this;
    if (codes[start] !== 0x68 && codes[start] !== 0x77) return false;
    return hasTextAt(codes, start, "https://") || hasTextAt(codes, start, "http://") ||
      hasTextAt(codes, start, "www.");
  }

  private readUrl(start: number): number {
    const { codes } = this;
    let end = start;
    while (URL_CHARACTERS[codes[end]]) end++;
    while (codes[end - 1] !== 0x2f && !(CHARACTER_CLASSES[codes[end - 1]] & ALPHANUMERIC)) end--;
    this.addToken(URL_TOKEN, start, 0);
    return end;
  }

  /** Returns the end of the domain name at `start`, or 0 if it has no alphabetic last label. */
  private findDomainEnd(start: number): number {
    const { codes } = this;
    let end = start;
    let hasSuffix = false;
    for (; DOMAIN_CHARACTERS[codes[end]]; end++) {
      if (codes[end] !== 0x2e) continue;
      const nextClass = CHARACTER_CLASSES[codes[end + 1]];
      if (!(nextClass & ALPHANUMERIC)) break;
      hasSuffix = nextClass !== DIGIT;
    }
    return hasSuffix ? end : 0;
  }

  /** Replaces the tokens already read from the local part with one token for the address. */
  private readEmail(wordStart: number, atSignIndex: number): number {
    const { codes, tokens } = this;
    let start = wordStart;
    const minStart = Math.max(0, atSignIndex - MAX_LOCAL_PART_LENGTH);
    while (start > minStart && LOCAL_PART_CHARACTERS[codes[start - 1]]) start--;
    while (tokens.count > 0 && tokens.starts[tokens.count - 1] >= start) tokens.count--;
    this.addToken(EMAIL_TOKEN, start, 0);
    return this.findDomainEnd(atSignIndex + 1);
  }

  private readMark(start: number): number {
    const { codes } = this;
    const code = codes[start];
    let hash = MARK_HASHES[code];
    let end = start + 1;
    if (code === 0x0a) return this.readNewline(start);
    if (code === 0x7c) {
      if (codes[end] === 0x20 && codes[start - 1] === 0x20) this.pendingFlags = STARTS_FIELD;
      return end;
    }
    const nameStart = codes[end] === 0x2f ? end + 1 : end;
    if (code === 0x3c && TAG_INITIALS[codes[nameStart]]) {
      for (const tag of INLINE_TAGS) {
        if (hasTextAt(codes, nameStart, tag)) return nameStart + tag.length;
      }
      for (const tag of BLOCK_TAGS) {
        if (!hasTextAt(codes, nameStart, tag)) continue;
        this.pendingFlags = STARTS_FIELD;
        return nameStart + tag.length;
      }
      if (hasTextAt(codes, start, "<!--")) {
        hash = COMMENT_START;
        end = start + 4;
      }
    } else if (CHARACTER_CLASSES[code] & SENTENCE_END) {
      while (CHARACTER_CLASSES[codes[end]] & SENTENCE_END) end++;
      if (code < 0x80 && CHARACTER_CLASSES[codes[end]] & (LOWER_CASE | DIGIT)) return end;
      hash = FULL_STOP;
    } else if (code === 0x23 || code === 0x3d || code === 0x2d || code === 0x2a || code === 0x7e) {
      while (codes[end] === code) end++;
      const isSpaced = end === start + 1 && codes[end] === 0x20;
      if (end - start >= (code === 0x23 || code === 0x3d ? 2 : 3)) hash = RULER;
      // The marker of a line comment or list item does not end the sentence that it continues.
      else if (!isSpaced || this.followsNewline) return end;
      else if (code === 0x23) hash = RULER;
      else if (code === 0x2d && codes[start - 1] === 0x20) hash = COMMA;
      else return end;
    } else if (hash === 0) {
      return this.readQuote(start);
    }
    const startsField = hash === COLON && this.followsYamlKey(start);
    this.addToken(hash, start, IS_MARK);
    if (startsField) this.pendingFlags = STARTS_FIELD;
    return end;
  }

  /** Returns true if the colon at `index` follows a line's first word, and a capital follows it. */
  private followsYamlKey(index: number): boolean {
    const { codes, tokens: { count, flags, starts } } = this;
    return count > 0 && (flags[count - 1] & FOLLOWS_NEWLINE) !== 0 &&
      CHARACTER_CLASSES[codes[starts[count - 1]]] === LOWER_CASE &&
      codes[index + 1] === 0x20 && CHARACTER_CLASSES[codes[index + 2]] === UPPER_CASE;
  }

  private readQuote(start: number): number {
    const { count, hashes } = this.tokens;
    // In `"key": "value"` and `"a", "b"`, each string is read as its own sentence.
    const startsField = count > 1 && hashes[count - 2] === QUOTE &&
      (hashes[count - 1] === COLON || hashes[count - 1] === COMMA) && this.codes[start] !== 0x60;
    this.quoteFlag = this.isOpeningQuote(start) ? IS_QUOTED : 0;
    this.addToken(QUOTE, start, IS_MARK);
    if (startsField) this.pendingFlags = STARTS_FIELD;
    return start + 1;
  }

  private readNewline(start: number): number {
    const { codes } = this;
    // A cited phrase stays on one line, and an unmatched quote must not cover what follows it.
    this.quoteFlag = 0;
    let end = start + 1;
    while (BLANK_LINE_CHARACTERS[codes[end]]) end++;
    if (codes[end] !== 0x0a) end = start + 1;
    else if (!this.followsNewline) this.addToken(FULL_STOP, start, IS_MARK);
    this.followsNewline = true;
    return end;
  }

  /** Decides by the neighboring characters, since a chunk may start inside a quotation. */
  private isOpeningQuote(index: number): boolean {
    const { codes } = this;
    if (codes[index] > 0x7f) {
      const quote = String.fromCharCode(codes[index]);
      return OPENING_QUOTES.includes(quote) || !CLOSING_QUOTES.includes(quote);
    }
    const followsWord = index > 0 && (CHARACTER_CLASSES[codes[index - 1]] & ALPHANUMERIC) !== 0;
    const precedesWord = (CHARACTER_CLASSES[codes[index + 1]] & ALPHANUMERIC) !== 0;
    return followsWord === precedesWord ? this.quoteFlag === 0 : precedesWord;
  }
}
