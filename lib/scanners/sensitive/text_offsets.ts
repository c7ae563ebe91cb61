/** Enough for a label or a program name, and bounded so that a scan of a long line is linear. */
const MAX_PREFIX_LENGTH = 160;

/** Runs a sticky or global `pattern` from `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Returns the end offset of the match of the sticky `pattern` at `offset`, or -1. */
export function getMatchEnd(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

export function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  return getMatchEnd(pattern, text, offset) >= 0;
}

/**
 * Returns the text from the start of the line to `offset`, at most `maxLength` characters. An
 * escaped `\n` also starts a line, except in a UNC path such as `\\nas`.
 */
export function getLinePrefix(text: string, offset: number, maxLength = MAX_PREFIX_LENGTH): string {
  const window = text.slice(Math.max(0, offset - maxLength), offset);
  const escapeIndex = window.lastIndexOf("\\n");
  const isBreak = escapeIndex >= 0 && !window.startsWith(" \\\\", escapeIndex - 2);
  return window.slice(Math.max(window.lastIndexOf("\n") + 1, isBreak ? escapeIndex + 2 : 0));
}

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

export function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

export function isAlphanumeric(code: number): boolean {
  return isLetter(code) || isDigit(code);
}

/**
 * Returns true if an escaped whitespace character (`\n`, `\r`, `\t`, `%20`, `%0A`) ends at
 * `offset`.
 */
export function followsEscape(text: string, offset: number): boolean {
  return text[offset - 2] === "\\" && "nrt".includes(text[offset - 1]) ||
    text[offset - 3] === "%" && "02".includes(text[offset - 2]);
}

/**
 * Returns the start of the run of letters, digits and `extraCharacters` that ends at `offset`, at
 * most `maxLength` characters earlier.
 */
export function findRunStart(
  text: string,
  offset: number,
  extraCharacters: string,
  maxLength: number,
): number {
  const minOffset = Math.max(0, offset - maxLength);
  let start = offset;
  while (
    start > minOffset && !followsEscape(text, start) &&
    (isAlphanumeric(text.charCodeAt(start - 1)) || extraCharacters.includes(text[start - 1]))
  ) start--;
  return start;
}
