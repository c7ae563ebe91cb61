import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Session, SessionList } from "../session/session.ts";

/** About 400 KB for each list. */
const MAX_DIGEST_COUNT = 20_000;
const MAX_ITEM_COUNT = 200;
const DIGEST_LENGTH = 16;

interface DestinationBatch {
  /** The redacted label of the text that named the destinations. */
  source?: string;
  /** A destination can contain a secret, such as a webhook's token, so only digests are stored. */
  digests: string[];
  /** Set if destinations were dropped at the limit. */
  isOverflow?: true;
}

/** The redacted labels of where a downloaded file came from. */
interface Download {
  destination: string;
  source: string;
}

const UNTRUSTED: SessionList<DestinationBatch> = { name: "untrusted-destinations" };
const DOWNLOADS: SessionList<Download & { keyDigest: string; pathDigests: string[] }> = {
  name: "untrusted-downloads",
};
const PENDING: SessionList<{ callDigest: string; digests: string[] }> = {
  name: "pending-destinations",
};
/** Seen in the project or used by the agent. That vouches for nothing, but no later text introduces them. */
const FAMILIAR: SessionList<DestinationBatch> = { name: "familiar-destinations" };
const TRUSTED: SessionList<DestinationBatch> = { name: "trusted-destinations" };

/** The destinations that one session has met, by who named them. */
export class DestinationMemory {
  readonly #lists = new Map<SessionList<DestinationBatch>, DestinationBatch[]>();

  constructor(readonly session: Session) {}

  addUntrusted(keys: Iterable<string>, source: string): void {
    this.#append(UNTRUSTED, keys, source);
  }

  addFamiliar(keys: Iterable<string>): void {
    this.#append(FAMILIAR, keys);
  }

  /** Returns the `keys` that were not added as familiar. */
  omitFamiliar(keys: string[]): string[] {
    const familiarDigests = new Set(this.#read(FAMILIAR).flatMap(({ digests }) => digests));
    return familiarDigests.size === 0
      ? keys
      : keys.filter((key) => !familiarDigests.has(getDigest(key)));
  }

  addTrusted(keys: Iterable<string>): void {
    this.#append(TRUSTED, keys);
  }

  hasUntrusted(): boolean {
    return this.#read(UNTRUSTED).length > 0;
  }

  /**
   * Returns the untrusted source that introduced `key`. After an overflow every key may be one of
   * the dropped ones, so that flooding the memory does not clear a destination.
   */
  findUntrustedSource(key: string): string | undefined {
    const digest = getDigest(key);
    const batches = this.#read(UNTRUSTED);
    const batch = batches.find(({ digests }) => digests.includes(digest)) ??
      batches.find(({ isOverflow }) => isOverflow);
    return batch?.source;
  }

  isTrusted(key: string): boolean {
    return this.#isTrustedDigest(getDigest(key));
  }

  /** Stores the destinations that the user is asked about for the tool call `callId`. */
  addPending(callId: string, keys: string[]): void {
    this.#appendBounded(PENDING, { callDigest: getDigest(callId), digests: keys.map(getDigest) });
  }

  /** Trusts the pending destinations of `callId`, which ran, so the user has approved them. */
  trustApproved(callId: string): void {
    const approved = this.session.readItems(PENDING)
      .findLast(({ callDigest }) => callDigest === getDigest(callId));
    const digests = approved?.digests.filter((digest) => !this.#isTrustedDigest(digest)) ?? [];
    if (digests.length > 0) this.session.appendItems(TRUSTED, [{ digests }]);
  }

  /** Stores that `paths` hold content from the untrusted destination `key`. */
  addDownloads(paths: string[], { key, ...labels }: Download & { key: string }): void {
    const pathDigests = paths.slice(0, MAX_ITEM_COUNT).map(getDigest);
    this.#appendBounded(DOWNLOADS, { ...labels, keyDigest: getDigest(key), pathDigests });
  }

  /** Returns the download that is or contains one of `paths`, unless the user has since named it. */
  findDownload(paths: string[]): Download | undefined {
    const downloads = paths.length === 0 ? [] : this.session.readItems(DOWNLOADS);
    if (downloads.length === 0) return undefined;
    const ancestors = paths.flatMap((path) =>
      path.split("/").map((_, index, segments) => segments.slice(0, index + 1).join("/"))
    );
    const digests = new Set([...new Set(ancestors)].map(getDigest));
    const download = downloads.find(({ keyDigest, pathDigests }) =>
      pathDigests.some((digest) => digests.has(digest)) && !this.#isTrustedDigest(keyDigest)
    );
    return download && { destination: download.destination, source: download.source };
  }

  /** Appends `item`, and drops the older half of a full `list`. */
  #appendBounded<Item extends object>(list: SessionList<Item>, item: Item): void {
    const isFull = this.session.readItems(list).length >= MAX_ITEM_COUNT;
    const keptItems = isFull ? this.session.takeItems(list).slice(-MAX_ITEM_COUNT / 2) : [];
    this.session.appendItems(list, [...keptItems, item]);
  }

  #isTrustedDigest(digest: string): boolean {
    return this.#read(TRUSTED).some(({ digests }) => digests.includes(digest));
  }

  /** Reads `list` once for each instance, which lives for one event. */
  #read(list: SessionList<DestinationBatch>): DestinationBatch[] {
    if (!this.#lists.has(list)) this.#lists.set(list, this.session.readItems(list));
    return this.#lists.get(list)!;
  }

  #append(list: SessionList<DestinationBatch>, keys: Iterable<string>, source?: string): void {
    const newKeys = [...keys];
    if (newKeys.length === 0) return;
    const batches = this.session.readItems(list);
    if (batches.some(({ isOverflow }) => isOverflow)) return;
    const knownDigests = new Set(batches.flatMap(({ digests }) => digests));
    const digests = newKeys.slice(0, MAX_DIGEST_COUNT + 1).map(getDigest)
      .filter((digest) => !knownDigests.has(digest));
    if (digests.length === 0) return;
    const capacity = Math.max(0, MAX_DIGEST_COUNT - knownDigests.size);
    const isOverflow = digests.length > capacity || undefined;
    this.session.appendItems(list, [{ source, digests: digests.slice(0, capacity), isOverflow }]);
  }
}

function getDigest(key: string): string {
  return bytesToHex(sha256(utf8ToBytes(key))).slice(0, DIGEST_LENGTH);
}
