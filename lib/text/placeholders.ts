import type { Span } from "../core/scan.ts";

const PLACEHOLDER = /\[REDACTED_[A-Z\d_]{1,80}?(?:_[\da-f]{6,16})?\]/g;

/** Returns the placeholder that identifies one `value` of this `type`. */
export type IssuePlaceholder = (value: string, type: string) => string;

/**
 * Returns the placeholder for `type`, such as `[REDACTED_API_KEY]`. With a hexadecimal `tag`, which
 * identifies one value, it is `[REDACTED_API_KEY_3f9a1c]`.
 */
export function formatPlaceholder(type: string, tag?: string): string {
  const name = type.toUpperCase().replace(/[^A-Z\d]+/g, "_").slice(0, 80);
  return `[REDACTED_${name}${tag === undefined ? "" : `_${tag}`}]`;
}

/** Returns `placeholder` without its tag. */
export function removePlaceholderTag(placeholder: string): string {
  return placeholder.replace(/_[\da-f]{6,16}\]$/, "]");
}

/** Replaces each placeholder in `text` by the result of `getReplacement`. */
export function replacePlaceholders(
  text: string,
  getReplacement: (placeholder: string) => string,
): string {
  return text.replace(PLACEHOLDER, getReplacement);
}

/**
 * Replaces each finding by its placeholder. Findings that overlap share the first one's. With
 * `issuePlaceholder` nothing else changes, so that putting the values back gives `text` again.
 */
export function redactSpans(
  text: string,
  findings: readonly (Span & { type: string })[],
  issuePlaceholder?: IssuePlaceholder,
): string {
  const placeholders = new Map<string, string>();
  const isJsonNumber = createJsonNumberTest(text);
  const parts: string[] = [];
  let copiedOffset = 0;
  for (const { start, end, type } of findings.toSorted((a, b) => a.start - b.start)) {
    if (!placeholders.has(type)) placeholders.set(type, formatPlaceholder(type));
    if (start >= copiedOffset && issuePlaceholder) {
      parts.push(text.slice(copiedOffset, start), issuePlaceholder(text.slice(start, end), type));
    } else if (start >= copiedOffset) {
      const quote = isJsonNumber(start, end) ? '"' : "";
      parts.push(text.slice(copiedOffset, start), quote + placeholders.get(type) + quote);
    }
    copiedOffset = Math.max(copiedOffset, end);
  }
  return parts.join("") + text.slice(copiedOffset);
}

/**
 * Returns a predicate for spans, given in order, that are whole numbers of the JSON in `text`.
 * Their placeholders need quotes to leave it valid.
 */
function createJsonNumberTest(text: string): (start: number, end: number) => boolean {
  let offset = 0;
  let isInString = false;
  const isJson = /^\s*[{[]/.test(text.slice(0, 64));
  return (start, end) => {
    if (!isJson || !/^-?\d[\d.e+-]*$/.test(text.slice(start, end))) return false;
    for (; offset < start; offset++) {
      if (text[offset] === "\\") offset++;
      else if (text[offset] === '"') isInString = !isInString;
    }
    return !isInString && /(?:"\s*:|[[,])\s*$/.test(text.slice(Math.max(0, start - 128), start)) &&
      /^\s*[,\]}]/.test(text.slice(end, end + 128));
  };
}

/** Returns every placeholder in `text`, in order, repeats included. */
export function findPlaceholders(text: string): string[] {
  return text.match(PLACEHOLDER) ?? [];
}

/** A tagged placeholder in any letter case, whatever encloses it. */
const PLACEHOLDER_BODY = /REDACTED_([A-Z\d_]{1,80}?)_([\da-f]{6,16})(?![A-Z\d_])/gi;

/** Returns the tagged placeholders that `text` spells with other brackets, escapes or letter case. */
export function findMisspelledPlaceholders(text: string): string[] {
  return [...text.matchAll(PLACEHOLDER_BODY)].flatMap(({ 1: type, 2: tag, index }) => {
    const placeholder = formatPlaceholder(type, tag.toLowerCase());
    return index > 0 && text.startsWith(placeholder, index - 1) ? [] : [placeholder];
  });
}

/** Returns the spans of the placeholders in `text`, in order. */
export function findPlaceholderSpans(text: string): Span[] {
  return Array.from(text.matchAll(PLACEHOLDER), ({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  }));
}
