import { findCodeFences } from "../text/markdown.ts";

export const HEADER_SECTIONS = [
  "Objective",
  "Phase Progress",
  "Team Decisions",
  "Active Agents",
] as const;

export const SLOT_SECTIONS = ["Current Task", "Accomplishments", "Decisions", "Issues"] as const;

export type SectionName = (typeof HEADER_SECTIONS | typeof SLOT_SECTIONS)[number];

/** Teams that write their notes in Chinese or Korean often translate the headings too. */
const HEADINGS: Record<SectionName, RegExp> = {
  "Objective": /objective|目标|목표/i,
  "Phase Progress": /phase\s+progress|阶段|进度|단계|진행|진척/i,
  "Team Decisions": /team\s+decisions|决[策定]|결정/i,
  "Active Agents": /active\s+agents|智能体|代理|에이전트/i,
  "Current Task": /current\s+task|当前任务|현재\s*작업/i,
  "Accomplishments": /accomplishments|成果|已完成|성과|완료/i,
  "Decisions": /decisions|决[策定]|결정/i,
  "Issues": /issues|问题|이슈|문제/i,
};

export interface Line {
  text: string;
  /** The 1-based line number. */
  number: number;
  /** `title` is what precedes the first section. */
  section: SectionName | "title" | "other";
  isHeading: boolean;
}

/** Returns the non-blank lines of `text`, each with the section of `names` that contains it. */
export function parseSections(text: string, names: readonly SectionName[]): Line[] {
  const lines: Line[] = [];
  let section: Line["section"] = "title";
  const isFenced: boolean[] = [];
  for (const { startLine, endLine } of findCodeFences(text)) {
    for (let index = startLine; index < endLine; index++) isFenced[index] = true;
  }
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    const isHeading = !isFenced[index] && /^ {0,3}##(?!#)/.test(line);
    if (isHeading) section = names.find((name) => HEADINGS[name].test(line)) ?? "other";
    lines.push({ text: line, number: index + 1, section, isHeading });
  }
  return lines;
}

/** An unindented line, with the indented ones that follow it. */
export type Entry = Line[];

/** Returns the entries of the section `name`, and its heading and table header lines. */
export function getSection(
  lines: Line[],
  name: Line["section"],
): { headingLines: Line[]; entries: Entry[] } {
  const sectionLines = lines.filter(({ section }) => section === name);
  const delimiterIndex = sectionLines.slice(0, 4).findIndex(({ text }) =>
    /^\s*\|[\s|:]*-[\s|:-]*$/.test(text)
  );
  const headingLines = sectionLines.splice(0, Math.max(delimiterIndex + 1, 1));
  const getIndent = ({ text }: Line) => text.length - text.trimStart().length;
  const entries: Entry[] = [];
  for (const line of sectionLines) {
    const lastEntry = entries.at(-1);
    if (lastEntry && getIndent(line) > getIndent(lastEntry[0])) lastEntry.push(line);
    else entries.push([line]);
  }
  return { headingLines, entries };
}

const PHASE_STATES = {
  "In Progress": /\bin[\s_-]progress\b|进行中|진행\s?중/i,
  "Pending": /\bpending\b|\[ \]|待|未开始|대기|예정/i,
  "Done": /\bdone\b|\[x\]|完成|완료/i,
};

export type PhaseState = keyof typeof PHASE_STATES;

export function getPhaseState([{ text }]: Entry): PhaseState | undefined {
  return (Object.keys(PHASE_STATES) as PhaseState[]).find((stateQueues) =>
    PHASE_STATES[stateQueues].test(text)
  );
}

/** Returns the date and time in a decision as a sortable string. */
export function getDecisionTime([{ text }]: Entry): string | undefined {
  return /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d)?/.exec(text)?.[0].replace("T", " ");
}
