import { ignoreNotFound } from "../../platform/files.ts";

const NEWLINE = 0x0a;
// Decoding is three times faster at this size than at 64 KiB.
const WINDOW_BYTES = 16 * 1024;
/** Above the size of any record. A longer line is returned in fragments, which fail to parse. */
const MAX_LINE_BYTES = 4 * 1024 * 1024;

// Lossy on purpose: a partial write may end inside a character, and must cost only its own line.
const decoder = new TextDecoder();

interface LineBatch {
  lines: string[];
  /** The byte offset that follows these lines. */
  end: number;
  /** True if this is the file's last line and has no line terminator. */
  isUnterminated: boolean;
}

/** Yields the lines of `path` from byte offset `start`, or none if the file was deleted. */
export function* readLinesForward(path: string, start: number): Generator<LineBatch> {
  const file = ignoreNotFound(() => new WindowedFile(path));
  if (file === undefined) return;
  try {
    for (let end = start, size = WINDOW_BYTES; end < file.size;) {
      const bytes = file.read(end, size);
      if (bytes.length === 0) return;
      const completeLength = bytes.lastIndexOf(NEWLINE) + 1;
      const isUnterminated = completeLength === 0 && bytes.length < size;
      if (completeLength === 0 && !isUnterminated && size < MAX_LINE_BYTES) {
        size *= 2;
        continue;
      }
      const batchBytes = bytes.subarray(0, completeLength || bytes.length);
      end += batchBytes.length;
      size = WINDOW_BYTES;
      yield { lines: decoder.decode(batchBytes).split("\n"), end, isUnterminated };
    }
  } finally {
    file.close();
  }
}

/** Yields the lines of `path` before byte offset `limit`, in reverse order. */
export function* readLinesBackward(path: string, limit: number): Generator<string[]> {
  const file = ignoreNotFound(() => new WindowedFile(path));
  if (file === undefined) return;
  try {
    for (let end = Math.min(limit, file.size), size = WINDOW_BYTES; end > 0;) {
      const start = Math.max(end - size, 0);
      const bytes = file.read(start, end - start);
      const firstLineOffset = start === 0 ? 0 : bytes.subarray(0, -1).indexOf(NEWLINE) + 1;
      if (firstLineOffset === 0 && start > 0 && size < MAX_LINE_BYTES) {
        size *= 2;
        continue;
      }
      end = start + firstLineOffset;
      size = WINDOW_BYTES;
      yield decoder.decode(bytes.subarray(firstLineOffset)).split("\n").reverse();
    }
  } finally {
    file.close();
  }
}

class WindowedFile {
  /** The size at opening, so that reading ends even while hooks keep appending. */
  readonly size: number;
  readonly #file: Deno.FsFile;
  #buffer = new Uint8Array(WINDOW_BYTES);

  constructor(path: string) {
    this.#file = Deno.openSync(path);
    this.size = this.#file.seekSync(0, Deno.SeekMode.End);
  }

  /** Returns up to `length` bytes from offset `start`. The next call overwrites them. */
  read(start: number, length: number): Uint8Array {
    if (length > this.#buffer.length) this.#buffer = new Uint8Array(length);
    this.#file.seekSync(start, Deno.SeekMode.Start);
    return this.#buffer.subarray(0, this.#file.readSync(this.#buffer.subarray(0, length)) ?? 0);
  }

  close(): void {
    this.#file.close();
  }
}
