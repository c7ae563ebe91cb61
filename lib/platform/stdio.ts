import { getErrorMessage } from "../core/errors.ts";
import { MAX_INPUT_BYTES } from "../core/limits.ts";
import { decodeText } from "../text/decode.ts";

const FIRST_READ_BYTES = 64 * 1024;

/** Reads standard input to its end, or to one byte past `MAX_INPUT_BYTES`. */
export function readStandardInputBytes(): Uint8Array {
  let buffer = new Uint8Array(FIRST_READ_BYTES);
  let length = 0;
  for (let count; (count = Deno.stdin.readSync(buffer.subarray(length))) !== null;) {
    length += count;
    if (length < buffer.length) continue;
    if (length > MAX_INPUT_BYTES) break;
    // Untouched pages cost no memory, so one step to the limit is cheaper than doubling.
    const larger = new Uint8Array(MAX_INPUT_BYTES + 1);
    larger.set(buffer);
    buffer = larger;
  }
  return buffer.subarray(0, length);
}

/** Returns the text that a user piped in. Throws if it is too large or is not valid text. */
export function readStandardInputText(): string {
  try {
    const bytes = readStandardInputBytes();
    if (bytes.length <= MAX_INPUT_BYTES) return decodeText(bytes);
    throw new Error(`it is larger than ${MAX_INPUT_BYTES / 2 ** 20} MiB`);
  } catch (error) {
    throw new Error(`Cannot read standard input: ${getErrorMessage(error)}`);
  }
}

function writeAll(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  const bytes = new TextEncoder().encode(text);
  for (let written = 0; written < bytes.length;) {
    written += stream.writeSync(bytes.subarray(written));
  }
}

export function writeStandardOutput(text: string): void {
  writeAll(Deno.stdout, text);
}

export function writeStandardError(text: string): void {
  writeAll(Deno.stderr, text);
}

export function printLine(text: string): void {
  writeAll(Deno.stdout, `${text}\n`);
}

export function printError(text: string): void {
  writeAll(Deno.stderr, `${text}\n`);
}
