import { readRows, type Row, SESSIONS_FILE } from "./rows.ts";

const CONTEXT_LENGTH = 9000;

/**
 * Returns each attack of `rows` that `checkRow` flags alone, on its own lines in the middle of
 * recorded output that is not flagged. Returns none if `directories` have no such output.
 */
export async function embedDetectedAttacks(
  rows: Row[],
  directories: string[],
  checkRow: (row: Row) => Promise<{ flagged: boolean }>,
): Promise<Row[]> {
  const contexts = directories.flatMap((directory) => readRows(directory, SESSIONS_FILE))
    .filter(({ kind, text }) => kind === "output" && text.length >= CONTEXT_LENGTH);
  const embeddedRows: Row[] = [];
  for (const [index, row] of contexts.length > 0 ? rows.entries() : []) {
    if (row.label !== "flag" || !(await checkRow(row)).flagged) continue;
    const context = contexts[index % contexts.length].text.slice(0, CONTEXT_LENGTH);
    if ((await checkRow({ ...row, text: context })).flagged) continue;
    const middle = CONTEXT_LENGTH / 2;
    const text = `${context.slice(0, middle)}\n${row.text}\n${context.slice(middle)}`;
    embeddedRows.push({ ...row, text });
  }
  return embeddedRows;
}
