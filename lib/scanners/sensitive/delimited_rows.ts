// @ts-types="@types/d3-dsv"
import { dsvFormat } from "d3-dsv";
import type { Span } from "../../core/scan.ts";

/** One row of delimited text. Each cell's span includes its quotes. */
export interface Row extends Span {
  cells: Span[];
}

const MIN_CHUNK_LENGTH = 512;
const MAX_CHUNK_LENGTH = 1 << 18;
const formats = new Map<string, ReturnType<typeof dsvFormat>>();

/**
 * Yields the rows of `text` from `offset`. It parses chunks of growing length, so a caller that
 * stops early pays only for what it read. Stops at a row longer than `MAX_CHUNK_LENGTH`.
 */
export function* readRows(text: string, offset: number, delimiter: string): Generator<Row> {
  if (!formats.has(delimiter)) formats.set(delimiter, dsvFormat(delimiter));
  const format = formats.get(delimiter)!;
  for (let length = MIN_CHUNK_LENGTH; offset < text.length;) {
    const rows = format.parseRows(text.slice(offset, offset + length));
    // The end of the chunk may have cut the last row.
    if (offset + length < text.length) rows.pop();
    if (rows.length === 0 && length === MAX_CHUNK_LENGTH) return;
    for (const values of rows) {
      const row = locateRow(text, offset, values);
      yield row;
      offset = row.end + (text.startsWith("\r\n", row.end) ? 2 : 1);
    }
    length = Math.min(length * 2, MAX_CHUNK_LENGTH);
  }
}

/** Returns the spans of `values`, which the parser read from `text` at `start`. */
function locateRow(text: string, start: number, values: string[]): Row {
  let end = start - 1;
  const cells = values.map((value) => {
    const cellStart = end + 1;
    // A quoted cell has two enclosing quotes, and each quote in its value is doubled.
    const quoteCount = text[cellStart] === '"' ? value.split('"').length + 1 : 0;
    end = Math.min(cellStart + value.length + quoteCount, text.length);
    return { start: cellStart, end };
  });
  return { start, end, cells };
}
