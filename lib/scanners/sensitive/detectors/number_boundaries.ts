import { followsEscape, isAlphanumeric, isDigit, isLetter } from "../text_offsets.ts";

/**
 * Returns true if the number from `start` to `end` is not part of a word, decimal, path or longer
 * code.
 */
export function isStandaloneNumber(text: string, start: number, end: number): boolean {
  const isExtension = text[end] === "x" && isDigit(text.charCodeAt(end + 1));
  const isInPath = text[start - 1] === "/" && isLetter(text.charCodeAt(start - 2));
  // A plus sign starts a country code, unless it is the margin of a diff.
  const isSigned = text[start - 1] === "+" && start > 1 && text[start - 2] !== "\n";
  const isFactor = text[end] === "*" && isAlphanumeric(text.charCodeAt(end + 1));
  return !isInPath && !isSigned && !isFactor &&
    (followsEscape(text, start) || !continuesToken(text, start - 1, -1)) &&
    (isExtension || !continuesToken(text, end, 1));
}

function continuesToken(text: string, offset: number, step: number): boolean {
  const nextCode = text.charCodeAt(offset + step);
  return isAlphanumeric(text.charCodeAt(offset)) || text[offset] === "_" ||
    text[offset] === "." && isDigit(nextCode) || text[offset] === "-" && isAlphanumeric(nextCode);
}
