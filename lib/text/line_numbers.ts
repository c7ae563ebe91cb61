import type { Span } from "../core/scan.ts";

/** Returns `spans` sorted by offset, each with the 1-based line of `text` on which it starts. */
export function addLineNumbers<Item extends Span>(
  text: string,
  spans: readonly Item[],
): (Item & { line: number })[] {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return spans.toSorted((a, b) => a.start - b.start).map((span) => {
    for (; lineEnd !== -1 && lineEnd < span.start; line++) {
      lineEnd = text.indexOf("\n", lineEnd + 1);
    }
    return { ...span, line };
  });
}
