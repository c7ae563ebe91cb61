import type { Span, TypedFinding } from "../core/scan.ts";
import { tryOrUndefined } from "../platform/files.ts";
import type { Match, Rule } from "../scanners/sensitive/types.ts";
import { listBase64Forms, listEscapedForms } from "./encoded_forms.ts";
import { createFingerprint, type Fingerprint, FingerprintIndex } from "./fingerprints.ts";
import { appendRecords, getValueFilePath, RecordCache } from "./value_files.ts";
import { loadValueHasher } from "./value_hasher.ts";

export const MIN_KNOWN_VALUE_LENGTH = 8;
/** Bounds the hashing that one event can cause. */
const MAX_VALUES_PER_EVENT = 5000;
/** Words, short numbers and paths also occur in text that has nothing to do with the secret. */
const COMMON_VALUE =
  /^(?:[A-Z]?[a-z]+|[A-Z]+|\d{1,11}|(?=.{0,19}$)[a-z]+(?:[-_. ][a-z]+)+|[~.]{0,2}\/[a-z./_-]+)$/;
const BASE64_CHARACTER = /[\w+/-]/;
/** Lower than that of any rule, which therefore names a value that it also matches. */
const CONFIDENCE = 0.3;
const SUMMARY = {
  en: "A value found earlier in this session or in the project's .env files",
  zh: "本会话早些时候或项目 .env 文件中出现过的值",
};

type ValueKind = Pick<TypedFinding, "rule" | "type" | "severity">;

export interface KnownValue extends ValueKind {
  value: string;
}

type KnownRecord =
  | ValueKind & { plain: Fingerprint[]; base64: Fingerprint[] }
  | { envPath: string; stamp: string };

interface KnownState {
  index: FingerprintIndex<{ rule: Rule; isBase64: boolean }>;
  /** The `.env` files whose values are known, each with its stamp at that time. */
  stampsByEnvPath: Map<string, string>;
}

const stateCache = new RecordCache<KnownRecord, KnownState>();

/** Returns true if `value` is unlikely to occur in a text by chance. */
export function isDistinctiveValue(value: string): boolean {
  return value.length >= MIN_KNOWN_VALUE_LENGTH &&
    (value.length >= 24 || !COMMON_VALUE.test(value));
}

/** The values that one agent session masks wherever they appear. Only fingerprints are stored. */
export class KnownValues {
  readonly #directory: string;
  readonly #path: string;

  constructor(directory: string, sessionId: string | undefined) {
    this.#directory = directory;
    this.#path = getValueFilePath(directory, sessionId, "known");
  }

  /** Returns false if `values` could not be stored. */
  addValues(values: readonly KnownValue[]): boolean {
    if (values.length === 0) return true;
    return tryOrUndefined(() => {
      const hasher = loadValueHasher(this.#directory);
      const index = this.#loadState()?.index;
      const toFingerprint = (form: string) => createFingerprint(form, hasher);
      const distinct = [...new Map(values.map((each) => [each.value, each])).values()];
      const records = distinct.slice(0, MAX_VALUES_PER_EVENT).flatMap(
        ({ value, rule, type, severity }) => {
          const fingerprint = toFingerprint(value);
          if (index?.hasDigest(fingerprint[2])) return [];
          const plain = [fingerprint, ...listEscapedForms(value).map(toFingerprint)];
          return { rule, type, severity, plain, base64: listBase64Forms(value).map(toFingerprint) };
        },
      );
      appendRecords(this.#path, records);
      return true;
    }) ?? false;
  }

  getEnvFileStamps(): ReadonlyMap<string, string> {
    return this.#loadState()?.stampsByEnvPath ?? new Map();
  }

  /** Records that the values of the `.env` file at `envPath` have been added. */
  addEnvFile(envPath: string, stamp: string): void {
    tryOrUndefined(() => appendRecords(this.#path, [{ envPath, stamp }]));
  }

  /** Returns the occurrences of known values in `text`, plain or encoded. */
  findMatches(text: string): Match[] {
    return (this.#loadState()?.index.findMatches(text) ?? []).map(({ item, ...span }) => ({
      rule: item.rule,
      ...item.isBase64 ? includeBase64Boundary(text, span) : span,
    }));
  }

  #loadState(): KnownState | undefined {
    return stateCache.getResult(this.#path, (records) => {
      const index: KnownState["index"] = new FingerprintIndex(loadValueHasher(this.#directory));
      const stampsByEnvPath = new Map<string, string>();
      for (const record of records) {
        if ("envPath" in record) {
          stampsByEnvPath.set(record.envPath, record.stamp);
          continue;
        }
        const { rule: id, type, severity, plain, base64 } = record;
        const category = severity === "deny" ? "credential" : "personal_data";
        const rule: Rule = {
          id,
          type,
          severity,
          category,
          confidence: CONFIDENCE,
          summary: SUMMARY,
        };
        for (const fingerprint of plain) {
          index.addFingerprint(fingerprint, { rule, isBase64: false });
        }
        for (const fingerprint of base64) {
          index.addFingerprint(fingerprint, { rule, isBase64: true });
        }
      }
      return { index, stampsByEnvPath };
    });
  }
}

/** Extends `span` by the characters on either side, which hold some bits of the value. */
function includeBase64Boundary(text: string, { start, end }: Span): Span {
  return {
    start: start - Number(BASE64_CHARACTER.test(text[start - 1] ?? "")),
    end: end + Number(BASE64_CHARACTER.test(text[end] ?? "")),
  };
}
