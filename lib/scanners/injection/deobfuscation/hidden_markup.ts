import type { Span } from "../../../core/scan.ts";

// An unclosed comment or element ends after 2,000 characters.
const COMMENT = /<!--(?:(?!-->)[^]){0,2000}(?:-->)?|^\[(?:\/\/|comment)\]: *(?:#|<>).*/gm;
const HIDDEN_ELEMENT =
  /<(\w{1,12})\s[^<>]{0,200}?(?:display: ?none|visibility: ?hidden|(?:font-size|opacity): ?0(?![.\d])|color: ?(?:white|#fff|transparent)(?<!background[^<>]{0,200})(?![^<>]{0,200}background)|\bhidden(?=[\s>]))(?:(?!<\/\1>)[^]){0,2000}(?:<\/\1>)?/g;
/** Terminal output that an escape sequence conceals, or erases after it is written. */
const HIDDEN_TERMINAL_TEXT =
  // deno-lint-ignore no-control-regex
  /\x1b\[8m[^\x1b]{0,2000}|\x1b\[2K(?<=(?<erased>[^\n\x1b]{0,300})\r?.{4})/g;

/** Returns the markup within `range` of `text` that a model reads and no person sees. */
export function findHiddenMarkup(text: string, range: Span): Span[] {
  const part = text.slice(range.start, range.end);
  const patterns = [COMMENT, HIDDEN_ELEMENT, HIDDEN_TERMINAL_TEXT];
  return patterns.flatMap((pattern) => [...part.matchAll(pattern)]).map((match) => ({
    start: range.start + match.index - (match.groups?.erased?.length ?? 0),
    end: range.start + match.index + match[0].length,
  }));
}
