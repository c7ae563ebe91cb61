import { ignoreNotFound } from "../../platform/files.ts";
import { incrementCount } from "../counts.ts";
import { listLogFiles } from "../log_files.ts";
import { readLinesBackward, readLinesForward } from "./lines.ts";
import type { LineDecoder } from "./parse_record.ts";

/** An unterminated last line of this age is treated as damaged, not as still being written. */
const STALE_LINE_MS = 60_000;
/** Long enough to include the first record's timestamp. */
const HEAD_LENGTH = 128;
/** Above the size of one event's records. */
const TAIL_BYTES = 256 * 1024;

/**
 * The read offset of each file, by name. A late hook may append to a file after the next one was
 * created, so one offset is not enough. `head` detects a file that was deleted and created again.
 */
export type Cursor = Record<string, { offset: number; head: string } | undefined>;

/** Streams the audit log in small batches, and counts the lines that it cannot parse. */
export class AuditLogReader {
  /** True if {@link readAfter} stopped at a line that may still be being written. */
  hasUnterminatedLine = false;
  readonly #damagedLineCounts = new Map<string, number>();

  constructor(readonly directory: string) {}

  /** Reads backwards from `cursor`, or from the end, to the start of the UTC day of `since`. */
  *readNewestFirst<Item>(decode: LineDecoder<Item>, since = 0, cursor?: Cursor): Generator<Item[]> {
    for (const { name, path, dayEnd } of listLogFiles(this.directory).reverse()) {
      if (dayEnd < since) return;
      const limit = cursor === undefined ? Infinity : cursor[name]?.offset ?? 0;
      for (const lines of readLinesBackward(path, limit)) {
        yield this.#decodeLines(path, lines, decode);
      }
    }
  }

  /** Reads forwards from the start of the UTC day of `since`. */
  *readOldestFirst<Item>(decode: LineDecoder<Item>, since = 0): Generator<Item[]> {
    for (const { path, dayEnd } of listLogFiles(this.directory)) {
      if (dayEnd < since) continue;
      for (const { lines } of readLinesForward(path, 0)) {
        yield this.#decodeLines(path, lines, decode);
      }
    }
  }

  /** Reads the records after `cursor`, and advances `cursor` before it yields each batch. */
  *readAfter<Item>(cursor: Cursor, decode: LineDecoder<Item>): Generator<Item[]> {
    const files = listLogFiles(this.directory);
    for (const name of Object.keys(cursor)) {
      if (!files.some((file) => file.name === name)) delete cursor[name];
    }
    for (const { name, path } of files) {
      const info = ignoreNotFound(() => Deno.statSync(path));
      const head = readFileHead(path);
      if (info === undefined || head === undefined) continue;
      const position = cursor[name];
      const start = position?.head === head && position.offset <= info.size ? position.offset : 0;
      const isStale = Date.now() - Number(info.mtime) > STALE_LINE_MS;
      for (const { lines, end, isUnterminated } of readLinesForward(path, start)) {
        if (isUnterminated && !(isStale && end === info.size)) {
          this.hasUnterminatedLine = true;
          break;
        }
        cursor[name] = { offset: end, head };
        yield this.#decodeLines(path, lines, decode);
      }
    }
  }

  /** Returns a cursor after the last terminated line of every file. */
  getEndCursor(): Cursor {
    const cursor: Cursor = {};
    for (const { name, path } of listLogFiles(this.directory)) {
      const size = ignoreNotFound(() => Deno.statSync(path).size) ?? 0;
      const head = readFileHead(path) ?? "";
      for (
        const { end, isUnterminated } of readLinesForward(path, Math.max(size - TAIL_BYTES, 0))
      ) {
        if (!isUnterminated) cursor[name] = { offset: end, head };
      }
    }
    return cursor;
  }

  /** Returns the number of damaged lines by path since the last call, and resets it. */
  takeDamagedLineCounts(): Map<string, number> {
    const counts = new Map(this.#damagedLineCounts);
    this.#damagedLineCounts.clear();
    return counts;
  }

  #decodeLines<Item>(path: string, lines: string[], decode: LineDecoder<Item>): Item[] {
    const onDamage = () => incrementCount(this.#damagedLineCounts, path);
    const items: Item[] = [];
    for (const line of lines) {
      const item = line === "" ? undefined : decode(line, onDamage);
      if (item !== undefined) items.push(item);
    }
    return items;
  }
}

function readFileHead(path: string): string | undefined {
  for (const { lines } of readLinesForward(path, 0)) return lines[0].slice(0, HEAD_LENGTH);
}
