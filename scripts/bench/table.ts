import { type CaseRunner, computeMedian } from "./measure.ts";

export interface Row {
  runner: CaseRunner;
  baseline: CaseRunner;
}

const HEADINGS = ["Case", "Median ms", "Fastest ms", "× baseline", "Peak MB", "Notes"];

/** Returns `rows` as a Markdown table, padded for display in a terminal. */
export function renderTable(rows: Row[], peers: CaseRunner[]): string {
  const lines = [HEADINGS, ...rows.map((row) => renderCells(row, peers))];
  const widths = HEADINGS.map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  lines.splice(1, 0, widths.map((width) => "-".repeat(width)));
  const isText = (column: number) => column === 0 || column === HEADINGS.length - 1;
  const pad = (cell: string, column: number) =>
    isText(column) ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return lines.map((line) => `| ${line.map(pad).join(" | ")} |`).join("\n");
}

function renderCells({ runner, baseline }: Row, peers: CaseRunner[]): string[] {
  const { name, target, peerNames = [] } = runner.definition;
  const ms = computeMedian(runner.times);
  const ratio = ms / computeMedian(baseline.times);
  const notes = peers.filter((isPeer) => peerNames.includes(isPeer.definition.name)).map((isPeer) =>
    `${isPeer.definition.name.split(/[ ,]/)[1]} takes ${
      (computeMedian(isPeer.times) / ms).toFixed(1)
    }×`
  );
  if (target) {
    const [isMet, limit] = "ms" in target
      ? [ms <= target.ms, `${target.ms} ms`]
      : [ratio <= target.ratio, `${target.ratio}×`];
    notes.unshift(`${isMet ? "within" : "MISSES"} ${limit}`);
  }
  return [
    name,
    ms.toFixed(1),
    Math.min(...runner.times).toFixed(1),
    ratio.toFixed(2),
    runner.getPeakMegabytes()?.toFixed(0) ?? "",
    notes.join("; "),
  ];
}
