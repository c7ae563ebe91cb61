import type { ReportMessages } from "../../messages/report.ts";
import type { Report } from "./report.ts";

/** The order of the outcomes in the headline and in the text report. */
export const OUTCOME_ORDER = [
  "blocked",
  "masked",
  "declined",
  "pending",
  "approved",
  "would_stop",
  "not_run",
  "noted",
  "unchecked",
] as const;

/** Says whether a tool call ran. `ran` is null if it has no result yet. */
export function formatRunStatus(ran: boolean | null, { runStatus }: ReportMessages): string {
  return ran === null ? runStatus.unknown : ran ? runStatus.ran : runStatus.notRun;
}

/** Formats `seconds` in its two largest units, as in `2 h 5 min`. */
export function formatDuration(seconds: number, { units }: ReportMessages): string {
  const totalSeconds = Math.round(seconds);
  const minutes = Math.floor(totalSeconds / 60);
  if (minutes >= 60) {
    return `${Math.floor(minutes / 60)} ${units.hour} ${minutes % 60} ${units.minute}`;
  }
  return `${minutes > 0 ? `${minutes} ${units.minute} ` : ""}${totalSeconds % 60} ${units.second}`;
}

/** Summarizes `report`. It is called clean only if every step was checked and no line is damaged. */
export function formatHeadline(report: Report, { headline }: ReportMessages): string {
  const sentences = OUTCOME_ORDER.flatMap((outcome) => {
    const unresolvedCount = outcome === "would_stop"
      ? report.would_stop.filter(({ ran }) => ran === null).length
      : 0;
    const count = report[outcome].length - unresolvedCount;
    return [
      ...count > 0 ? [headline[outcome](count)] : [],
      ...unresolvedCount > 0 ? [headline.wouldStopUnresolved(unresolvedCount)] : [],
    ];
  });
  if (report.damaged_lines > 0) sentences.push(headline.damagedLines(report.damaged_lines));
  return sentences.join(headline.separator) || headline.clean;
}

/** Returns the distinct `excerpts` that are not already visible in `shownText`. */
export function listNewExcerpts(excerpts: readonly string[], shownText = ""): string[] {
  const shownLine = shownText.replace(/\s+/g, " ");
  return [...new Set(excerpts)].filter((excerpt) =>
    !shownLine.includes(excerpt.replace(/^…|…$/g, ""))
  );
}
