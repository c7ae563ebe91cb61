import type { Span } from "../../core/scan.ts";
import { combineAlternatives } from "./patterns.ts";
import { matchAt } from "./text_offsets.ts";
import type { Match } from "./types.ts";

/** Matches the encodings and invisible characters that would hide a value from the rules. */
const OBFUSCATION = combineAlternatives(
  // ANSI color codes, raw and escaped.
  // deno-lint-ignore no-control-regex
  /(?:\x1b|\\(?:u001[bB]|x1[bB]|033|e))\[[\d;]{0,32}[mK]/g,
  // Runs of JSON Unicode escapes. Escapes of scripts that no rule reads are decoded only before a
  // word character. A run ends before ESC, which may start a color code.
  /(?:\\u(?!001[bB])(?:(?:0[01]|[2-9a-fA-F][\da-fA-F])[\da-fA-F]{2}|[\da-fA-F]{4}(?=\w))){1,64}/,
  /\\(?:\/|u001[bB])/,
  // Escapes of URLs and HTML.
  /%(?:22|2F|3[AD]|40)|&quot;/,
  // Invisible and full-width characters.
  /[\u200b-\u200d\u2060\ufeff０-９＠]/,
);
const FULL_WIDTH_OFFSET = 0xfee0;

/** Normalized text, and a function that maps a match in it to the original text. */
interface NormalizedText {
  text: string;
  mapToOriginal(match: Match): Match;
}

/** Removes ANSI color codes and invisible characters from `original`, and decodes escapes. */
export function normalizeText(original: string): NormalizedText {
  // For each segment of the normalized text: its offset there, its offset in `original`, and the
  // number of original characters for each normalized character.
  const offsets = [0];
  const originalOffsets = [0];
  const widths = [1];
  const parts: string[] = [];
  let copiedOffset = 0;
  let length = 0;
  let searchOffset = 0;
  for (
    let regexMatch;
    (regexMatch = matchAt(OBFUSCATION, original, searchOffset));
  ) {
    const { 0: sequence, index } = regexMatch;
    searchOffset = index + 1;
    if (sequence[0] === "\\" && isEscaped(original, index)) continue;
    const decoded = decodeSequence(sequence);
    parts.push(original.slice(copiedOffset, index), decoded);
    const start = length + index - copiedOffset;
    length = start + decoded.length;
    searchOffset = copiedOffset = index + sequence.length;
    offsets.push(start, length);
    originalOffsets.push(index, copiedOffset);
    widths.push(sequence.length / (decoded.length || 1), 1);
  }
  if (parts.length === 0) return { text: original, mapToOriginal: (match) => match };
  parts.push(original.slice(copiedOffset));
  function getOriginalSpan(offset: number): Span {
    const segmentIndex = findLastIndexAtMost(offsets, offset);
    const start = originalOffsets[segmentIndex] +
      (offset - offsets[segmentIndex]) * widths[segmentIndex];
    return { start, end: start + widths[segmentIndex] };
  }
  return {
    text: parts.join(""),
    mapToOriginal: (match) => ({
      ...match,
      start: getOriginalSpan(match.start).start,
      end: getOriginalSpan(match.end - 1).end,
    }),
  };
}

function isEscaped(text: string, offset: number): boolean {
  let start = offset;
  while (text[start - 1] === "\\") start--;
  return (offset - start) % 2 === 1;
}

function decodeSequence(sequence: string): string {
  if (sequence.length === 1) {
    const code = sequence.charCodeAt(0);
    return code > 0xff00 ? String.fromCharCode(code - FULL_WIDTH_OFFSET) : "";
  }
  if (sequence === "&quot;") return '"';
  if (sequence[0] === "%") return decodeURIComponent(sequence);
  const isColorCode = sequence.includes("[");
  return isColorCode ? "" : JSON.parse(`"${sequence}"`);
}

function findLastIndexAtMost(sorted: number[], limit: number): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high;) {
    const middle = low + high + 1 >> 1;
    if (sorted[middle] <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
