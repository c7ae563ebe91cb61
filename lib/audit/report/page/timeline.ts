import type { ReportMessages } from "../../../messages/report.ts";
import { formatLocalTime } from "../../local_time.ts";
import { listOutcomes, OUTCOMES } from "../outcome.ts";
import type { Turn } from "../turns.ts";
import { html, type Markup } from "./html.ts";
import { renderStepRow, type TimelineEntry } from "./step_row.ts";

/** Bounds the size of the page of a long session. */
const MAX_STEPS = 2000;

export interface Timeline {
  turns: { number: number; entries: TimelineEntry[] }[];
  entries: TimelineEntry[];
  omittedCount: number;
}

/** Selects at most `MAX_STEPS` steps, dropping those without an outcome first, oldest first. */
export function buildTimeline(turns: Turn[]): Timeline {
  const allTurns = turns.map(({ number, steps }) => ({
    number,
    entries: steps.map((step, index) => ({
      id: `step-${number}-${index + 1}`,
      step,
      outcomes: listOutcomes(step),
    })),
  }));
  const entries = allTurns.flatMap((turn) => turn.entries);
  const getPriority = (entry: TimelineEntry) => Number(entry.outcomes.length > 0);
  const includedEntries = new Set(
    entries.toSorted((a, b) => getPriority(a) - getPriority(b)).slice(-MAX_STEPS),
  );
  return {
    turns: allTurns
      .map((turn) => ({
        ...turn,
        entries: turn.entries.filter((entry) => includedEntries.has(entry)),
      }))
      .filter((turn) => turn.entries.length > 0),
    entries: entries.filter((entry) => includedEntries.has(entry)),
    omittedCount: entries.length - includedEntries.size,
  };
}

export function renderStepList(
  { turns, entries, omittedCount }: Timeline,
  rules: readonly { rule: string }[],
  messages: ReportMessages,
): Markup {
  const renderFilter = (value: string, name: string, count: number) =>
    html`
      <label>
        <input type="radio" name="outcome" value="${value}" ${value === "" && "checked"}>
        ${name} <b>${count}</b>
      </label>
    `;
  const filters = OUTCOMES.map((outcome) => {
    const count = entries.filter(({ outcomes }) => outcomes.includes(outcome)).length;
    return count > 0 && renderFilter(outcome, messages.outcomes[outcome], count);
  });
  const sections = turns.map((turn) => {
    const startTime = formatLocalTime(turn.entries[0].step.timestamp);
    return html`
      <section class="turn">
        <h3>${messages.turn(turn.number)} <time>${startTime}</time></h3>
        <ol>${turn.entries.map((entry) => renderStepRow(entry, messages))}</ol>
      </section>
    `;
  });
  const search = messages.search;
  return html`
    <section class="card">
      <form class="heading">
        <h2>${messages.timeline}</h2>
        <div class="filters">${renderFilter("", messages.all, entries.length)}${filters}</div>
        <select name="rule" aria-label="${messages.findingsByRule}">
          <option value="">${messages.allRules}</option>
          ${rules.map(({ rule }) => html`<option value="${rule}">${rule}</option>`)}
        </select>
        <input type="search" name="search" placeholder="${search}" aria-label="${search}">
        <output id="result-count" data-template="${messages.resultCount}"></output>
      </form>
      ${omittedCount > 0 && html`<p class="muted">${messages.omittedSteps(omittedCount)}</p>`}
      ${sections}
      <p class="muted" id="no-match" hidden>${messages.noMatch}</p>
    </section>
  `;
}
