import type { Span } from "../../../core/scan.ts";
import { createNormalizedText, normalizeText } from "../deobfuscation/normalize.ts";
import { NO_NODE, ROOT_NODE } from "./phrase_trie.ts";
import { createTokens, IS_IDENTIFIER, type TokenRange } from "./token.ts";
import { tokenizeText } from "./tokenizer.ts";
import { IDENTIFIER_TERM_ID, MAX_TERM_COUNT, PHRASE_TRIE, type TermSet } from "./vocabulary.ts";

/** The longest range that `TaggedText.load` accepts. */
export const MAX_RANGE_LENGTH = 0x11000;

// A tag is one occurrence of a term, stored as consecutive numbers in `TaggedText.tags`.
export const TAG_TERM_ID = 0;
export const TAG_FROM = 1;
export const TAG_TO = 2;
/** The offset of the previous tag of the same term. */
const TAG_PREVIOUS = 3;
export const TAG_SIZE = 4;

/** A range of a text as tokens and tags, indexed by token and by term. Its buffers are reused. */
export class TaggedText {
  /** The whole original text. */
  source = "";
  readonly normalized = createNormalizedText(MAX_RANGE_LENGTH);
  readonly tokens = createTokens(this.normalized.codes.length);
  tags = new Int32Array(0x10000);
  /** For each token, and for the token count, the offset in `tags` of the first tag from there on. */
  readonly tagOffsets = new Int32Array(this.normalized.codes.length);
  readonly #termCounts = new Int32Array(MAX_TERM_COUNT);
  readonly #lastTagOffsets = new Int32Array(MAX_TERM_COUNT);

  /** Replaces the content with `range` of `text`. */
  load(text: string, range: Span): this {
    this.source = text;
    normalizeText(text, range.start, range.end, this.normalized);
    tokenizeText(this.normalized, this.tokens);
    this.#tagTokens();
    return this;
  }

  /** Returns the offset in the original text of the token at `index`. */
  getOffset(index: number): number {
    return this.normalized.offsets[this.tokens.starts[index]];
  }

  countOccurrences({ termIds }: TermSet): number {
    let count = 0;
    for (let index = 0; index < termIds.length; index++) count += this.#termCounts[termIds[index]];
    return count;
  }

  /** Returns the index of each token at which one of `terms` starts, in ascending order. */
  listOccurrences(terms: TermSet): Int32Array {
    const indexes = new Int32Array(this.countOccurrences(terms));
    let length = 0;
    for (const termId of terms.termIds) {
      let offset = this.#lastTagOffsets[termId];
      for (let count = this.#termCounts[termId]; count > 0; count--) {
        indexes[length++] = this.tags[offset + TAG_FROM];
        offset = this.tags[offset + TAG_PREVIOUS];
      }
    }
    return indexes.sort();
  }

  /** Returns true if one of `terms` starts at a token from `from` up to `to`. */
  hasTermIn(terms: TermSet, from: number, to: number): boolean {
    const { tags, tagOffsets, tokens } = this;
    const end = tagOffsets[Math.max(0, Math.min(to, tokens.count))];
    const start = tagOffsets[Math.max(0, Math.min(from, tokens.count))];
    for (let offset = start; offset < end; offset += TAG_SIZE) {
      if (terms.has(tags[offset + TAG_TERM_ID])) return true;
    }
    return false;
  }

  /** Returns true if one of `terms` starts within `distance` tokens of `range`, or inside it. */
  hasTermNear(terms: TermSet, range: TokenRange, distance: number): boolean {
    return this.hasTermIn(terms, range.from - distance, range.to + distance);
  }

  /** Returns true if one of `terms` ends directly before the token at `index`. */
  hasTermBefore(terms: TermSet, index: number): boolean {
    if (index <= 0) return false;
    const { tags, tagOffsets } = this;
    const start = tagOffsets[Math.max(0, index - terms.maxLength)];
    for (let offset = start; offset < tagOffsets[index]; offset += TAG_SIZE) {
      if (tags[offset + TAG_TO] === index && terms.has(tags[offset + TAG_TERM_ID])) return true;
    }
    return false;
  }

  #tagTokens(): void {
    const { count, hashes, flags } = this.tokens;
    const { tagOffsets } = this;
    const trie = PHRASE_TRIE;
    this.#termCounts.fill(0);
    let offset = 0;
    for (let from = 0; from < count; from++) {
      tagOffsets[from] = offset;
      if (flags[from] & IS_IDENTIFIER) {
        offset = this.#addTag(offset, IDENTIFIER_TERM_ID, from, from + 1);
      }
      let node = trie.findChild(ROOT_NODE, hashes[from]);
      for (let to = from + 1; node !== NO_NODE; to++) {
        const termIds = trie.termIds[node];
        for (let index = 0; index < termIds.length; index++) {
          offset = this.#addTag(offset, termIds[index], from, to);
        }
        node = to < count && trie.hasChildren[node] ? trie.findChild(node, hashes[to]) : NO_NODE;
      }
    }
    tagOffsets[count] = offset;
  }

  /** Stores a tag at `offset`, and returns the offset for the next one. */
  #addTag(offset: number, termId: number, from: number, to: number): number {
    if (offset === this.tags.length) {
      const grownTags = new Int32Array(2 * offset);
      grownTags.set(this.tags);
      this.tags = grownTags;
    }
    const { tags } = this;
    tags[offset + TAG_TERM_ID] = termId;
    tags[offset + TAG_FROM] = from;
    tags[offset + TAG_TO] = to;
    tags[offset + TAG_PREVIOUS] = this.#lastTagOffsets[termId];
    this.#lastTagOffsets[termId] = offset;
    this.#termCounts[termId]++;
    return offset + TAG_SIZE;
  }
}
