import { MAX_JSON_DEPTH, MAX_JSON_VALUES } from "../core/limits.ts";

/** Why parsing `json` would cost too much, if it would. It does not validate. */
export function findExceededJsonLimit(json: string): string | undefined {
  if (json.length <= MAX_JSON_DEPTH) return undefined;
  const structure = /["[\]{},]/g;
  let depth = 0;
  let values = 0;
  while (structure.test(json)) {
    const character = json[structure.lastIndex - 1];
    if (character === '"') structure.lastIndex = findEndOfString(json, structure.lastIndex);
    else if (character === "]" || character === "}") depth--;
    else if (++values > MAX_JSON_VALUES) return `it holds over ${MAX_JSON_VALUES} values`;
    else if (character !== "," && ++depth > MAX_JSON_DEPTH) {
      return `it nests deeper than ${MAX_JSON_DEPTH} levels`;
    }
  }
  return undefined;
}

function findEndOfString(json: string, startIndex: number): number {
  for (
    let quote = json.indexOf('"', startIndex);
    quote >= 0;
    quote = json.indexOf('"', quote + 1)
  ) {
    let backslashes = 0;
    while (json[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return json.length;
}
