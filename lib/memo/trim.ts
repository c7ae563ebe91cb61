import type { Language } from "../core/localized.ts";
import { MEMO_MESSAGES } from "../messages/memo.ts";
import { truncateText } from "../text/truncate.ts";
import { type Budget, isBudgetExceeded, subtractLines } from "./budget.ts";
import {
  type Entry,
  getDecisionTime,
  getPhaseState,
  getSection,
  HEADER_SECTIONS,
  type Line,
  parseSections,
} from "./sections.ts";

/** Short enough that each section's first lines fit the byte cap in any script. */
const MAX_LINE_LENGTH = 300;
/** An objective is often one paragraph on one line. */
const MAX_OBJECTIVE_LINE_LENGTH = 1000;
/** The lines reserved for each section, including its heading. */
const MIN_SECTION_LINES = 11;
const NOTE_BYTES = 400;

/** Returns the highest-priority lines of `header` within `budget`, and a note on the omissions. */
export function trimHeader(
  header: string,
  budget: Budget,
  language: Language,
): { note: string; lines: string[] } {
  const lines = parseSections(header, HEADER_SECTIONS);
  const selectedLines = selectLines(lines, {
    lines: budget.lines - 1,
    bytes: budget.bytes - NOTE_BYTES,
  });
  const keptLines = lines.filter((line) => selectedLines.has(line));
  const truncatedCount = keptLines.filter((line) => truncateLine(line) !== line.text).length;
  return {
    note: describeOmissions(
      lines.filter((line) => !selectedLines.has(line)),
      truncatedCount,
      language,
    ),
    lines: keptLines.map(truncateLine),
  };
}

function truncateLine({ text, section }: Line): string {
  return truncateText(text, section === "Objective" ? MAX_OBJECTIVE_LINE_LENGTH : MAX_LINE_LENGTH);
}

function selectLines(lines: Line[], budget: Budget): Set<Line> {
  const createQueue = (name: Line["section"], sortEntries = (entries: Entry[]) => entries) => {
    const { headingLines, entries } = getSection(lines, name);
    return [headingLines, ...sortEntries(entries)].flat();
  };
  const title = createQueue("title");
  const stateQueues = [
    createQueue("Objective"),
    createQueue("Phase Progress", sortOpenFirst),
    createQueue("Active Agents"),
  ];
  const decisions = createQueue("Team Decisions", sortNewestFirst);

  const selectedLines = new Set<Line>();
  let remainingBudget = budget;
  const tryKeepLine = (line: Line | undefined): boolean => {
    if (line === undefined) return false;
    if (selectedLines.has(line)) return true;
    const after = subtractLines(remainingBudget, [truncateLine(line)]);
    if (isBudgetExceeded(after)) return false;
    remainingBudget = after;
    selectedLines.add(line);
    return true;
  };
  /** Takes a line from each queue in turn. A queue ends at its first line that does not fit. */
  const keepRoundRobin = (queues: Line[][], maxRounds = Infinity) => {
    for (let round = 0; round < maxRounds && queues.length > 0; round++) {
      queues = queues.filter((queue) => tryKeepLine(queue[round]));
    }
  };

  keepRoundRobin([title], 1);
  keepRoundRobin([...stateQueues, decisions], MIN_SECTION_LINES);
  keepRoundRobin(stateQueues);
  keepRoundRobin([decisions]);
  keepRoundRobin([title, createQueue("other")]);
  return selectedLines;
}

/** Sorts `phases`: in progress, then pending, then done in reverse order. */
function sortOpenFirst(phases: Entry[]): Entry[] {
  const states = phases.map(getPhaseState);
  const filterByState = (...expectedStates: typeof states) =>
    phases.filter((_, index) => expectedStates.includes(states[index]));
  return [
    ...filterByState("In Progress"),
    ...filterByState("Pending", undefined),
    ...filterByState("Done").reverse(),
  ];
}

/** Assumes that `decisions` were appended, unless their dates are descending. */
function sortNewestFirst(decisions: Entry[]): Entry[] {
  const times = decisions.flatMap((decision) => getDecisionTime(decision) ?? []);
  const isDescending = times[0] !== times.at(-1) &&
    times.every((time, index) => index === 0 || time <= times[index - 1]);
  return isDescending ? decisions : decisions.toReversed();
}

function describeOmissions(
  omittedLines: Line[],
  truncatedCount: number,
  language: Language,
): string {
  const messages = MEMO_MESSAGES[language];
  const items = [...HEADER_SECTIONS, undefined].flatMap((name) => {
    const count = omittedLines.filter(({ section }) =>
      name ? section === name : section === "title" || section === "other"
    ).length;
    if (count === 0) {
      return [];
    }
    return name === "Team Decisions"
      ? messages.omittedOlderLines(name, count)
      : messages.omittedLines(count, name);
  });
  if (truncatedCount > 0) items.push(messages.truncatedLines(truncatedCount));
  return messages.omissionNote(items.length > 0 ? items : [messages.omittedBlankLines]);
}
