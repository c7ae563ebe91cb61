import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
// `deno bundle` 2.9 cannot resolve @exodus/bytes if this optional peer is only imported dynamically.
import "@noble/hashes/utils.js";

/** The bytes are not valid text. The message names the cause and never quotes the input. */
export class InvalidTextError extends Error {
  override name = "InvalidTextError";

  constructor(readonly encoding: string) {
    super(`the bytes are not valid ${encoding.toUpperCase()} text (save the file as UTF-8)`);
  }
}

/** Returns the encoding that the byte order mark of `bytes` declares, or else UTF-8. */
export function getTextEncoding(bytes: Uint8Array): string {
  return getBOMEncoding(bytes) ?? "utf-8";
}

/**
 * Decodes UTF-8, or UTF-16 with a byte order mark, and drops the mark.
 *
 * @throws {InvalidTextError} If `bytes` is invalid in that encoding or contains U+0000, as binary
 * data and UTF-16 without a byte order mark do.
 */
export function decodeText(bytes: Uint8Array): string {
  const encoding = getTextEncoding(bytes);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InvalidTextError(encoding);
  }
  if (text.includes("\0")) throw new InvalidTextError(encoding);
  return text;
}

/**
 * Decodes UTF-8 records that each end with NUL, such as the file names that `git -z` prints.
 *
 * @throws {TypeError} If `bytes` is not valid UTF-8.
 */
export function decodeNulTerminatedRecords(bytes: Uint8Array): string[] {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  return decoder.decode(bytes).split("\0").slice(0, -1);
}
