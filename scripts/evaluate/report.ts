import { escapeControlCharacters } from "../../lib/text/control_characters.ts";
import { truncateText } from "../../lib/text/truncate.ts";
import type { Row } from "./rows.ts";
import type { RowResult } from "./suites.ts";

export type Outcome = RowResult & { suite: string; row: Row };

const EXCERPT_LENGTH = 200;
const COLUMN_WIDTH = 22;

/** Prints recall and false alarms in total, then by class, source and kind. */
export function printReport(title: string, outcomes: Outcome[], listMisses: boolean): void {
  const groups = groupOutcomes(outcomes);
  const columns: [string, Row["label"]][] = outcomes.some(({ row }) => row.label)
    ? [["Recall", "flag"], ["False alarms", "clean"]]
    : [["Flagged", undefined]];
  printTable([
    [title, ...columns.map(([heading]) => heading)],
    ...groups.entries().map(([name, group]) => [
      name,
      ...columns.map(([, label]) => formatFlaggedRate(group, label)),
    ]),
  ]);
  const incompleteCount = outcomes.filter(({ status }) => status === "incomplete").length;
  if (incompleteCount > 0) console.log(`Incomplete scans: ${incompleteCount}`);
  if (listMisses) outcomes.forEach(printMiss);
  console.log();
}

/** Prints `rows` with the first column aligned left and the others right. */
export function printTable(rows: string[][]): void {
  const nameWidth = Math.max(...rows.map(([name]) => name.length));
  for (const [name, ...cells] of rows) {
    const values = cells.map((cell) => cell.padStart(COLUMN_WIDTH)).join("");
    console.log(escapeControlCharacters(name.padEnd(nameWidth) + values));
  }
}

export function formatExcerpt(text: string): string {
  return escapeControlCharacters(truncateText(text, EXCERPT_LENGTH));
}

/** Returns the line of a verdict file for `outcome`. It holds no scanned text. */
export function formatVerdict({ suite, row, flagged, verdict, status, rules }: Outcome): string {
  return `${JSON.stringify({ suite, row: row.location, flagged, verdict, status, rules })}\n`;
}

function groupOutcomes(outcomes: Outcome[]): Map<string, Outcome[]> {
  const groups = Map.groupBy(
    outcomes.flatMap((outcome) => listGroupNames(outcome.row).map((name) => ({ name, outcome }))),
    ({ name }) => name,
  );
  const names = [...groups.keys()].sort();
  return new Map(names.map((name) => [name, groups.get(name)!.map(({ outcome }) => outcome)]));
}

/** A source such as `creddata/huginn` also counts towards the group `creddata/*`. */
function listGroupNames({ class: rowClass, kind, source }: Row): string[] {
  const [sourcePrefix] = /^[^/]+\/(?=.+\/)/.exec(source) ?? [];
  return [
    "all",
    rowClass && `class ${rowClass}`,
    kind !== "unknown" && `kind ${kind}`,
    `source ${source}`,
    sourcePrefix && `source ${sourcePrefix}*`,
  ].flatMap((name) => name || []);
}

function formatFlaggedRate(outcomes: Outcome[], label: Row["label"]): string {
  const labelled = outcomes.filter(({ row }) => row.label === label);
  if (labelled.length === 0) return "-";
  const flaggedCount = labelled.filter(({ flagged }) => flagged).length;
  const percentage = (100 * flaggedCount / labelled.length).toFixed(2);
  return `${flaggedCount}/${labelled.length} ${percentage.padStart(6)}%`;
}

function printMiss({ row, flagged, rules }: Outcome): void {
  if (flagged === (row.label === "flag")) return;
  const error = !flagged ? "missed" : row.label ? "false alarm" : "flagged";
  const ruleList = rules.length === 0 ? "" : ` (${rules.join(", ")})`;
  const excerpt = formatExcerpt(row.text);
  console.log(
    escapeControlCharacters(`${error} ${row.kind} ${row.location}${ruleList}: ${excerpt}`),
  );
}
