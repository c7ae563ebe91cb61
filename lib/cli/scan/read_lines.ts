import { concatBytes } from "@noble/hashes/utils.js";
import { MAX_INPUT_BYTES } from "../../core/limits.ts";
import { decodeText, getTextEncoding, InvalidTextError } from "../../text/decode.ts";

const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

interface ByteReader {
  readSync(buffer: Uint8Array): number | null;
}

/**
 * Yields each line of `input` as it arrives, or the error for a line that is not valid text.
 * UTF-16 is decoded as a whole, because the byte 0x0A also occurs inside its characters.
 */
export function* readLines(input: ByteReader): Generator<string | InvalidTextError> {
  let pending: Uint8Array[] = [];
  let pendingLength = 0;
  let isUtf8: boolean | undefined;
  const buffer = new Uint8Array(CHUNK_BYTES);
  for (let byteCount; (byteCount = input.readSync(buffer)) !== null;) {
    let chunk = buffer.slice(0, byteCount);
    for (let end; (end = chunk.indexOf(NEWLINE)) >= 0 && isUtf8 !== false;) {
      const line = concatBytes(...pending, chunk.subarray(0, end));
      isUtf8 ??= getTextEncoding(line) === "utf-8";
      if (!isUtf8) break;
      yield decodeLine(line);
      [pending, pendingLength, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    pending.push(chunk);
    pendingLength += chunk.length;
    if (pendingLength > MAX_INPUT_BYTES) {
      const subject = isUtf8 === false ? "the UTF-16 input" : "a line";
      throw new Error(
        `Cannot scan further: ${subject} is longer than ${MAX_INPUT_BYTES / 2 ** 20} MiB`,
      );
    }
  }
  const rest = decodeLine(concatBytes(...pending));
  yield* typeof rest === "string" ? rest.split("\n") : [rest];
}

function decodeLine(bytes: Uint8Array): string | InvalidTextError {
  try {
    return decodeText(bytes);
  } catch (error) {
    if (error instanceof InvalidTextError) return error;
    throw error;
  }
}
