import type { Span } from "../core/scan.ts";

/** Converts offsets in a text from UTF-16 code units. The work on ASCII is left to one regex. */
export class OffsetConverter {
  readonly #text: string;
  /** Short segments that together contain every non-ASCII character. */
  readonly #segments: RegExpExecArray[];
  #segmentIndex = 0;
  /** The number of surrogate pairs before the segment at `#segmentIndex`. */
  #pairCount = 0;

  constructor(text: string) {
    this.#text = text;
    this.#segments = [...text.matchAll(/[\x80-\uffff][^]{0,255}[\udc00-\udfff]?/g)];
  }

  /** Returns the size of the longest prefix that fits in `maxBytes` of UTF-8. */
  measureUtf8Prefix(maxBytes: number): { codeUnitCount: number; byteCount: number } {
    const { length } = this.#text;
    const encoder = new TextEncoder();
    if (maxBytes < length * 3) {
      const { read, written } = encoder.encodeInto(this.#text, new Uint8Array(maxBytes));
      return { codeUnitCount: read, byteCount: written };
    }
    const joined = this.#segments.map(([segment]) => segment).join("");
    return {
      codeUnitCount: length,
      byteCount: length - joined.length + encoder.encode(joined).length,
    };
  }

  /** Returns `span` in code points. Successive calls must pass spans in ascending order. */
  toCodePointSpan({ start, end }: Span): Span {
    return { start: this.#toCodePointOffset(start), end: this.#toCodePointOffset(end) };
  }

  #toCodePointOffset(offset: number): number {
    for (; this.#segmentIndex < this.#segments.length; this.#segmentIndex++) {
      const { 0: segment, index } = this.#segments[this.#segmentIndex];
      if (index + segment.length > offset) {
        const prefix = segment.slice(0, Math.max(0, offset - index));
        return offset - this.#pairCount - countSurrogatePairs(prefix);
      }
      this.#pairCount += countSurrogatePairs(segment);
    }
    return offset - this.#pairCount;
  }
}

function countSurrogatePairs(text: string): number {
  return text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0;
}
