import stringWidth from "string-width";

const COLUMN_GAP = "  ";

export type Alignment = "left" | "right";

/** Pads `text` with spaces to `width` terminal columns. A Chinese character occupies two. */
function padToWidth(text: string, width: number, alignment: Alignment = "left"): string {
  const padding = " ".repeat(Math.max(0, width - stringWidth(text)));
  return alignment === "left" ? text + padding : padding + text;
}

/**
 * Returns one line for each of `rows`, with the columns aligned for a terminal. The caller escapes
 * control characters in the cells.
 *
 * @param alignments The alignment of each column. The default is left.
 */
export function formatTable(
  rows: readonly (readonly string[])[],
  alignments: readonly Alignment[] = [],
): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, index) => widths[index] = Math.max(widths[index] ?? 0, stringWidth(cell)));
  }
  return rows.map((row) =>
    row.map((cell, index) => padToWidth(cell, widths[index], alignments[index]))
      .join(COLUMN_GAP).trimEnd()
  );
}
