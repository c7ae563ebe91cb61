import { MAX_INPUT_BYTES } from "../core/limits.ts";
import { tryOrUndefined } from "../platform/files.ts";
import { getTextEncoding } from "../text/decode.ts";

/**
 * Returns the text of the regular file at `path`, for a search. Invalid bytes become U+FFFD, as they
 * do when a host reads the file. Returns undefined if it is unreadable or larger than `maxBytes`.
 */
export function readSearchableText(
  path: string,
  maxBytes: number = MAX_INPUT_BYTES,
): string | undefined {
  return tryOrUndefined(() => {
    const { isFile, size } = Deno.statSync(path);
    if (!isFile || size > maxBytes) return undefined;
    return decodeSearchableText(Deno.readFileSync(path));
  });
}

/** Decodes `bytes` as {@link readSearchableText} does. */
export function decodeSearchableText(bytes: Uint8Array): string {
  return new TextDecoder(getTextEncoding(bytes)).decode(bytes);
}
