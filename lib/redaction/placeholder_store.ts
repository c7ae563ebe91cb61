import { tryOrUndefined } from "../platform/files.ts";
import {
  formatPlaceholder,
  type IssuePlaceholder,
  removePlaceholderTag,
} from "../text/placeholders.ts";
import { createFingerprint, type Fingerprint, FingerprintIndex } from "./fingerprints.ts";
import {
  appendRecords,
  getValueFilePath,
  listValueFiles,
  parseRecords,
  RecordCache,
} from "./value_files.ts";
import { loadValueHasher } from "./value_hasher.ts";

const TAG_LENGTH = 6;
/** For a value whose short tag is taken by another value. */
const LONG_TAG_LENGTH = 14;
/** Bounds the hashing that one event can cause. Further values get a placeholder without a tag. */
const MAX_PLACEHOLDERS_PER_EVENT = 30_000;

/** Where masked text came from, so that its values can be found again. */
export interface ValueSource {
  /** Names the tool call, redacted. */
  label: string;
  /** The files that the call read. */
  paths: string[];
}

export interface IssuedPlaceholder {
  placeholder: string;
  isCredential: boolean;
  /** The digest of the exact value, line breaks included. */
  digest: string;
  fingerprint: Fingerprint;
  /** The environment variable that held the value. */
  variable?: string;
  source: ValueSource;
}

interface IssuedRecord {
  source: ValueSource;
  placeholders: Omit<IssuedPlaceholder, "source">[];
}

type IssuedByPlaceholder = Map<string, IssuedPlaceholder[]>;

const issuedCache = new RecordCache<IssuedRecord, IssuedByPlaceholder>();

/** Records which placeholders were given to the model, and finds their values again. */
export class PlaceholderStore {
  readonly #directory: string;
  readonly #path: string;

  constructor(directory: string, sessionId: string | undefined) {
    this.#directory = directory;
    this.#path = getValueFilePath(directory, sessionId, "issued");
  }

  /**
   * Returns the result of `mask`, which gets a function that issues placeholders. If they cannot be
   * recorded they have no tag, because they could not be restored.
   */
  issuePlaceholders<Masked>(
    source: ValueSource,
    describeValue: (value: string) => Pick<IssuedPlaceholder, "isCredential" | "variable">,
    mask: (issuePlaceholder: IssuePlaceholder) => Masked,
  ): Masked {
    return tryOrUndefined(() => {
      const hasher = loadValueHasher(this.#directory);
      const issued = this.#loadOwnPlaceholders();
      const placeholdersByValue = new Map<string, string>();
      const added = new Map<string, IssuedRecord["placeholders"][number]>();
      const digestsByPlaceholder = new Map<string, string>();
      const masked = mask((value, type) => {
        if (placeholdersByValue.has(value)) return placeholdersByValue.get(value)!;
        if (placeholdersByValue.size >= MAX_PLACEHOLDERS_PER_EVENT) return formatPlaceholder(type);
        const digest = hasher.computeDigest(value);
        const earlier = issued.get(digest)?.[0].placeholder;
        const short = formatPlaceholder(type, digest.slice(0, TAG_LENGTH));
        const isTaken = issued.has(short) || digestsByPlaceholder.has(short);
        const placeholder = earlier ??
          (isTaken ? formatPlaceholder(type, digest.slice(0, LONG_TAG_LENGTH)) : short);
        placeholdersByValue.set(value, placeholder);
        digestsByPlaceholder.set(placeholder, digest);
        if (!issued.get(digest)?.some((each) => each.source.label === source.label)) {
          const fingerprint = createFingerprint(value, hasher);
          added.set(placeholder, { placeholder, digest, fingerprint, ...describeValue(value) });
        }
        return placeholder;
      });
      if (added.size > 0) {
        appendRecords(this.#path, [{ source, placeholders: [...added.values()] }]);
      }
      return masked;
    }) ?? mask((_, type) => formatPlaceholder(type));
  }

  /**
   * Returns the records of those `placeholders` that were issued, one for each source. A resumed or
   * forked conversation can have a new session id, so other sessions' files are searched too.
   */
  findIssued(placeholders: readonly string[]): IssuedByPlaceholder {
    const found: IssuedByPlaceholder = new Map();
    const collect = (issued: IssuedByPlaceholder) => {
      for (const each of placeholders) {
        if (!found.has(each) && issued.has(each)) found.set(each, issued.get(each)!);
      }
      return placeholders.filter((each) => !found.has(each));
    };
    let missing = collect(this.#loadOwnPlaceholders());
    for (const { path } of missing.length === 0 ? [] : listValueFiles(this.#directory, "issued")) {
      const text = tryOrUndefined(() => Deno.readTextFileSync(path)) ?? "";
      if (missing.some((each) => text.includes(each))) {
        missing = collect(indexRecords(parseRecords(text)));
      }
      if (missing.length === 0) break;
    }
    return found;
  }

  /** Returns the placeholders that this session issued, without their tags. */
  listIssuedTypes(): Set<string> {
    const entries = [...this.#loadOwnPlaceholders().values()];
    return new Set(entries.map(([{ placeholder }]) => removePlaceholderTag(placeholder)));
  }

  /** Returns the value of each of `issued` that `text` holds, by placeholder. */
  findValues(issued: readonly IssuedPlaceholder[], text: string): Map<string, string> {
    const hasher = loadValueHasher(this.#directory);
    const index = new FingerprintIndex<IssuedPlaceholder>(hasher);
    for (const each of issued) index.addFingerprint(each.fingerprint, each);
    const values = new Map<string, string>();
    for (const { start, end, item } of index.findMatches(text)) {
      if (values.has(item.placeholder)) continue;
      // A host can show the model a file with other line endings than it has.
      const match = text.slice(start, end);
      const value = [match, match.replaceAll("\r\n", "\n"), match.replace(/\r?\n/g, "\r\n")]
        .find((candidate) => hasher.computeDigest(candidate) === item.digest);
      if (value !== undefined) values.set(item.placeholder, value);
    }
    return values;
  }

  #loadOwnPlaceholders(): IssuedByPlaceholder {
    return issuedCache.getResult(this.#path, indexRecords) ?? new Map();
  }
}

/** Indexes each placeholder both by itself and by the digest of its value. */
function indexRecords(records: IssuedRecord[]): IssuedByPlaceholder {
  const index: IssuedByPlaceholder = new Map();
  for (const { source, placeholders } of records) {
    for (const entry of placeholders) {
      const entries = index.get(entry.placeholder) ?? [];
      entries.push({ ...entry, source });
      index.set(entry.placeholder, entries).set(entry.digest, entries);
    }
  }
  return index;
}
