import type { Span } from "../core/scan.ts";
import type { ValueHasher } from "./value_hasher.ts";

// A fingerprint finds a value in a text without holding the value. A rolling hash of the last few
// characters selects candidates in one pass, and the keyed digest confirms them. Line breaks are
// ignored, so that wrapped base64 and other line endings match too.

/** The rolling hash of the value's end, its length without line breaks, and two hashes of all of it. */
export type Fingerprint = [suffixHash: number, length: number, digest: string, checksum: number];

/** The hash shifts by this much for each character, so its low bits cover only the last few. */
const BITS_PER_CHARACTER = 4;
const MAX_SUFFIX_LENGTH = 6;
/** 16 bits of a checksum are stored. They spare the digest where many values end alike. */
const CHECKSUM_SHIFT = 16;
const FILTER_SIZE = 1 << 18;
const LINE_BREAKS = /[\r\n]/g;

export function createFingerprint(value: string, hasher: ValueHasher): Fingerprint {
  const text = value.replace(LINE_BREAKS, "");
  let hash = 0;
  for (let index = Math.max(0, text.length - MAX_SUFFIX_LENGTH); index < text.length; index++) {
    hash = (hash << BITS_PER_CHARACTER) + hasher.rollingTable[text.charCodeAt(index) & 0xff];
  }
  let checksum = 0;
  for (let index = text.length - 1; index >= 0; index--) {
    checksum = updateChecksum(checksum, text.charCodeAt(index), hasher);
  }
  return [
    hash & getSuffixMask(text.length),
    text.length,
    hasher.computeDigest(text),
    checksum >>> CHECKSUM_SHIFT,
  ];
}

/** A checksum is computed from the last character to the first. */
function updateChecksum(checksum: number, code: number, { rollingTable }: ValueHasher): number {
  return Math.imul(checksum, 31) + rollingTable[code & 0xff] | 0;
}

function getSuffixMask(length: number): number {
  return (1 << BITS_PER_CHARACTER * Math.min(length, MAX_SUFFIX_LENGTH)) - 1;
}

/** The fingerprints whose suffix hashes have the same mask. */
interface SuffixTable {
  filter: Uint8Array;
  /** For each suffix hash: the checksums of the values of each length, by ascending length. */
  candidatesByHash: Map<number, { length: number; checksums: Set<number> }[]>;
}

/** Finds many fingerprints at once, in time that does not depend on their number. */
export class FingerprintIndex<Item> {
  readonly #hasher: ValueHasher;
  readonly #tablesByMask = new Map<number, SuffixTable>();
  readonly #itemsByDigest = new Map<string, Item[]>();

  constructor(hasher: ValueHasher) {
    this.#hasher = hasher;
  }

  addFingerprint([suffixHash, length, digest, checksum]: Fingerprint, item: Item): void {
    if (length === 0) return;
    const mask = getSuffixMask(length);
    const table: SuffixTable = this.#tablesByMask.get(mask) ??
      { filter: new Uint8Array(FILTER_SIZE), candidatesByHash: new Map() };
    this.#tablesByMask.set(mask, table);
    table.filter[suffixHash & (FILTER_SIZE - 1)] = 1;
    const candidates = table.candidatesByHash.get(suffixHash) ?? [];
    table.candidatesByHash.set(suffixHash, candidates);
    if (!candidates.some((each) => each.length === length)) {
      candidates.push({ length, checksums: new Set() });
      candidates.sort((first, second) => first.length - second.length);
    }
    candidates.find((each) => each.length === length)!.checksums.add(checksum);
    this.#itemsByDigest.set(digest, [...this.#itemsByDigest.get(digest) ?? [], item]);
  }

  hasDigest(digest: string): boolean {
    return this.#itemsByDigest.has(digest);
  }

  findMatches(text: string): (Span & { item: Item })[] {
    const matches: (Span & { item: Item })[] = [];
    const itemsByCandidate = new Map<string, Item[]>();
    const { rollingTable } = this.#hasher;
    for (const [mask, { filter, candidatesByHash }] of this.#tablesByMask) {
      for (let index = 0, hash = 0; index < text.length; index++) {
        const code = text.charCodeAt(index);
        if (isLineBreak(code)) continue;
        hash = ((hash << BITS_PER_CHARACTER) + rollingTable[code & 0xff]) & mask;
        if (filter[hash & (FILTER_SIZE - 1)] === 0) continue;
        let start = index + 1;
        let checksum = 0;
        let readLength = 0;
        for (const { length, checksums } of candidatesByHash.get(hash) ?? []) {
          while (readLength < length && start > 0) {
            const previousCode = text.charCodeAt(--start);
            if (isLineBreak(previousCode)) continue;
            checksum = updateChecksum(checksum, previousCode, this.#hasher);
            readLength++;
          }
          if (!checksums.has(checksum >>> CHECKSUM_SHIFT)) continue;
          const span = { start, end: index + 1 };
          const candidate = text.slice(span.start, span.end);
          if (!itemsByCandidate.has(candidate)) {
            itemsByCandidate.set(candidate, this.#confirm(candidate));
          }
          for (const item of itemsByCandidate.get(candidate)!) matches.push({ ...span, item });
        }
      }
    }
    return matches;
  }

  #confirm(candidate: string): Item[] {
    const digest = this.#hasher.computeDigest(candidate.replace(LINE_BREAKS, ""));
    return this.#itemsByDigest.get(digest) ?? [];
  }
}

function isLineBreak(code: number): boolean {
  return code === 0x0a || code === 0x0d;
}
