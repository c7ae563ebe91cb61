import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Paths } from "../config/table.ts";
import { pathExists, readTextFile, replacePrivateFile } from "../platform/files.ts";

const KEY_BYTES = 32;
const KEY_ID_LENGTH = 8;

/** The HMAC key of command and value exceptions. A plain hash of a short secret could be guessed. */
export class ExceptionKey {
  /** Stored with each digest, so that a replaced key is detected. */
  readonly id: string;
  readonly #bytes: Uint8Array;
  readonly #digests = new Map<string, string>();

  constructor(secret: string) {
    this.#bytes = utf8ToBytes(secret);
    this.id = bytesToHex(sha256(this.#bytes)).slice(0, KEY_ID_LENGTH);
  }

  /** Returns the HMAC-SHA-256 of the trimmed `text`, computed once for each distinct text. */
  computeDigest(text: string): string {
    let digest = this.#digests.get(text);
    if (digest === undefined) {
      digest = bytesToHex(hmac(sha256, this.#bytes, utf8ToBytes(text.trim())));
      this.#digests.set(text, digest);
    }
    return digest;
  }
}

export function getKeyPath(paths: Paths): string {
  return `${paths.stateDirectory}/exceptions.key`;
}

/** Returns the key, or undefined if its file is missing or blank. Throws if it is unreadable. */
export function readKey(paths: Paths): ExceptionKey | undefined {
  const secret = readLinkedText(getKeyPath(paths)).trim();
  return secret === "" ? undefined : new ExceptionKey(secret);
}

export function createKey(paths: Paths): ExceptionKey {
  const secret = bytesToHex(randomBytes(KEY_BYTES));
  replacePrivateFile(getKeyPath(paths), secret);
  return new ExceptionKey(secret);
}

/** Returns the text at `path`, or "" if nothing is there. A dangling link is an error. */
export function readLinkedText(path: string): string {
  const text = readTextFile(path);
  if (text === undefined && pathExists(path)) throw new Error("it is a link to a missing file");
  return text ?? "";
}
