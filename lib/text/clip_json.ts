import { truncateText } from "./truncate.ts";

const MAX_STRING_LENGTH = 2000;
const MAX_TOTAL_LENGTH = 6000;
const MAX_DEPTH = 8;
const ELLIPSIS = "…";

/**
 * Returns a size-limited copy of a JSON value for the audit log.
 * `mask` sees each text whole, before it is cut.
 * Each text keeps `margin` characters more than a record holds.
 */
export function clipJson(value: unknown, mask: (text: string) => string, margin = 0): unknown {
  let remainingLength = MAX_TOTAL_LENGTH;

  function clipText(text: string): string {
    const clipped = truncateText(mask(text), MAX_STRING_LENGTH + margin);
    remainingLength -= clipped.length + 4;
    return clipped;
  }

  function visit(item: unknown, depth: number): unknown {
    if (typeof item === "string") return clipText(item);
    if (typeof item !== "object" || item === null) {
      const text = clipText(String(item));
      return text === String(item) ? item : text;
    }
    remainingLength -= 4;
    if (depth === MAX_DEPTH) return ELLIPSIS;
    const isList = Array.isArray(item);
    const entries: [string, unknown][] = [];
    for (const key of isList ? item.keys() : Object.keys(item)) {
      if (remainingLength <= 0) {
        entries.push([ELLIPSIS, ELLIPSIS]);
        break;
      }
      entries.push([isList ? "" : clipText(String(key)), visit(Reflect.get(item, key), depth + 1)]);
    }
    return isList ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
  }

  return visit(value, 0);
}
