import type { ReportMessages } from "../../../messages/report.ts";
import { formatTimeOfDay } from "../../local_time.ts";
import { OUTCOMES } from "../outcome.ts";
import { renderCard, renderLegendKey } from "./document.ts";
import { html, type Markup } from "./html.ts";
import type { TimelineEntry } from "./step_row.ts";
import type { Timeline } from "./timeline.ts";

/** Up to this many steps get a cell each, grouped by turn. */
const MAX_UNMERGED_STEPS = 40;
/** This many cells of a finger's size fit on a phone's screen. */
const MAX_CELLS = 80;

/** Renders the steps as coloured cells, each linked to its first step in the list. */
export function renderOverview({ turns, entries }: Timeline, messages: ReportMessages): Markup {
  const groups = entries.length <= MAX_UNMERGED_STEPS
    ? turns.map((turn) => {
      const cells = turn.entries.map((entry) => renderCell([entry], messages));
      return html`<div><div class="cells">${cells}</div>${messages.turn(turn.number)}</div>`;
    })
    : html`<div class="cells merged">${
      mergeEntries(entries).map((run) => renderCell(run, messages))
    }</div>`;
  const legend = OUTCOMES.filter((outcome) =>
    entries.some((entry) => entry.outcomes[0] === outcome)
  )
    .map((outcome) => renderLegendKey(outcome, messages.outcomes[outcome]));
  legend.push(renderLegendKey("", messages.clean));
  return renderCard(messages.overview, html`<div class="overview">${groups}</div>`, legend);
}

/**
 * Merges consecutive `entries` with the same outcome. If that gives too many cells, the clean
 * steps are left out, and then neighbouring flagged steps share a cell.
 */
function mergeEntries(entries: TimelineEntry[]): TimelineEntry[][] {
  const runs: TimelineEntry[][] = [];
  for (const entry of entries) {
    const run = runs.at(-1);
    if (run && run[0].outcomes[0] === entry.outcomes[0]) run.push(entry);
    else runs.push([entry]);
  }
  if (runs.length <= MAX_CELLS) return runs;
  const flagged = entries.filter(({ outcomes }) => outcomes.length > 0);
  const stepsPerCell = Math.ceil(flagged.length / MAX_CELLS);
  return [...Map.groupBy(flagged, (_, index) => Math.floor(index / stepsPerCell)).values()];
}

/** A cell of several steps shows their number, and links to the one with the first outcome. */
function renderCell(entries: TimelineEntry[], messages: ReportMessages): Markup {
  const outcome = OUTCOMES.find((each) => entries.some(({ outcomes }) => outcomes[0] === each));
  const { id, step } = entries.find(({ outcomes }) => outcomes[0] === outcome)!;
  const name = entries.length > 1
    ? messages.stepCount(entries.length)
    : step.tool ?? messages.stepKinds[step.kind];
  const label = `${formatTimeOfDay(step.timestamp)} ${name}: ${
    outcome ? messages.outcomes[outcome] : messages.clean
  }`;
  const count = entries.length > 1 && entries.length;
  return html`<a class="cell ${
    outcome ?? "clean"
  }" href="#${id}" title="${label}" tabindex="-1">${count}</a>`;
}
