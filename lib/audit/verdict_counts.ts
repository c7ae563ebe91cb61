import { CATEGORIES, type SecurityEvent, VERDICTS } from "./record.ts";

/** The number of checks, by category and then by verdict. */
export type VerdictCounts = Partial<
  Record<SecurityEvent["category"], Record<SecurityEvent["verdict"], number>>
>;

export function countVerdict(
  counts: VerdictCounts,
  { category, verdict }: Pick<SecurityEvent, "category" | "verdict">,
): void {
  (counts[category] ??= { pass: 0, warn: 0, deny: 0, unchecked: 0 })[verdict]++;
}

/** Formats `counts` as table lines, labelled with the values that the filters of `events` accept. */
export function formatVerdictTable(counts: VerdictCounts): string[] {
  const line = (name: string, cells: readonly unknown[]) =>
    `  ${name.padEnd(14)}${cells.map((cell) => String(cell).padStart(11)).join("")}`;
  const rows = CATEGORIES.flatMap((category) => {
    const row = counts[category];
    return row ? [line(category, VERDICTS.map((verdict) => row[verdict]))] : [];
  });
  return rows.length === 0 ? [] : [line("", VERDICTS), ...rows];
}
