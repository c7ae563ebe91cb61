import { getLinePrefix, getMatchEnd, matchAt } from "../text_offsets.ts";
import type { Match } from "../types.ts";
import type { NameOccurrence } from "../values/min_complexity.ts";
import { matchCell } from "./tables.ts";

const MAX_LINE = 400;
const INSERTED = /[\w ,`"]{0,200}\)\s{0,8}values/iy;
const TUPLE = /\s{0,40},?\s{0,40}\(((?:'[^'\n]{0,400}'|\w{0,20}\(\)|[^'()\n]){1,400})\)/y;

/** Returns the secret values of the column `name` in an SQL `INSERT` statement. */
export function findInsertedValues(name: NameOccurrence): Match[] {
  const { text, constraint } = name;
  let offset = getMatchEnd(INSERTED, text, name.end);
  if (offset < 0) return [];
  const before = getLinePrefix(text, name.start, MAX_LINE);
  const columnIndex = before.slice(before.lastIndexOf("(")).split(",").length - 1;
  const matches: Match[] = [];
  for (let tuple; (tuple = matchAt(TUPLE, text, offset));) {
    offset += tuple[0].length;
    const cells = tuple[1].match(/(?:'[^']*'|[^,])+/g) ?? [];
    if (columnIndex >= cells.length) break;
    const start = cells.slice(0, columnIndex)
      .reduce((sum, cell) => sum + cell.length + 1, offset - 1 - tuple[1].length);
    const match = matchCell(text, { start, end: start + cells[columnIndex].length }, constraint);
    if (match !== undefined) matches.push(match);
  }
  return matches;
}
