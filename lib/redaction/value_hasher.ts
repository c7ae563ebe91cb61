import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { parseJsonObject } from "../core/json.ts";
import { readTextFile, tryOrUndefined, writePrivateFile } from "../platform/files.ts";

const KEY_VERSION = 1;
const KEY_BYTES = 32;
const DIGEST_BYTES = 12;

/** Keyed hashes of values. Without the key, a digest does not let a short value be guessed. */
export class ValueHasher {
  /** One pseudo-random word for each byte, for the rolling hash of `fingerprints.ts`. */
  readonly rollingTable: Int32Array;
  readonly #keyedState: ReturnType<typeof hmac.create>;

  constructor(key: string) {
    this.#keyedState = hmac.create(sha256, utf8ToBytes(key));
    const bytes = new Uint8Array(256 * Int32Array.BYTES_PER_ELEMENT);
    for (let offset = 0; offset < bytes.length; offset += sha256.outputLen) {
      bytes.set(this.#keyedState.clone().update(Uint8Array.of(0xff, offset / 32)).digest(), offset);
    }
    const view = new DataView(bytes.buffer);
    this.rollingTable = Int32Array.from({ length: 256 }, (_, index) => view.getInt32(index * 4));
  }

  /** Returns a truncated HMAC-SHA-256 of `text`, in hexadecimal. */
  computeDigest(text: string): string {
    const digest = this.#keyedState.clone().update(utf8ToBytes(text)).digest();
    return bytesToHex(digest.subarray(0, DIGEST_BYTES));
  }
}

let cachedHasher: { key: string; hasher: ValueHasher } | undefined;

/** Returns the hasher for the key in `directory`, which is created on first use. Throws on failure. */
export function loadValueHasher(directory: string): ValueHasher {
  const path = `${directory}/key.json`;
  const { version, key } = parseJsonObject(readTextFile(path) ?? createKeyFile(path)) ?? {};
  if (version !== KEY_VERSION || typeof key !== "string") {
    throw new Error(`${path} is not a version ${KEY_VERSION} key`);
  }
  if (cachedHasher?.key !== key) cachedHasher = { key, hasher: new ValueHasher(key) };
  return cachedHasher.hasher;
}

/** A link fails if `path` exists, so concurrent hooks agree on one key. */
function createKeyFile(path: string): string {
  const temporaryPath = `${path}.${crypto.randomUUID()}.tmp`;
  const text = JSON.stringify({ version: KEY_VERSION, key: bytesToHex(randomBytes(KEY_BYTES)) });
  writePrivateFile(temporaryPath, text);
  tryOrUndefined(() => Deno.linkSync(temporaryPath, path));
  // The file system has no hard links.
  if (readTextFile(path) === undefined) Deno.renameSync(temporaryPath, path);
  else Deno.removeSync(temporaryPath);
  return readTextFile(path)!;
}
