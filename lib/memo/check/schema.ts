import { extractAgentNames } from "../active_agents.ts";
import {
  type Entry,
  getDecisionTime,
  getPhaseState,
  getSection,
  HEADER_SECTIONS,
  type Line,
  parseSections,
  type SectionName,
  SLOT_SECTIONS,
} from "../sections.ts";
import { findTimestamp, isIsoTime } from "../timestamp.ts";
import {
  createDiagnostic,
  type DiagnosticLevel,
  type FormatMessage,
  type MemoDiagnostic,
} from "./diagnostic.ts";

const MAX_SLOT_LINES = 200;
const LIST_OR_TABLE_LINE = /^\s*(?:[-*+|]|\d)/;

/** Checks the sections and entries of the header `text`. `slots` are the existing slots' names. */
export function checkHeader(text: string, slots: string[]): MemoDiagnostic[] {
  const lines = parseSections(text, HEADER_SECTIONS);
  const checkEntries = (
    name: SectionName,
    isValid: (entry: Entry) => unknown,
    formatMessage: FormatMessage,
  ) =>
    getSection(lines, name).entries
      .filter((entry) => LIST_OR_TABLE_LINE.test(entry[0].text) && !isValid(entry))
      .map(([{ number }]) => createDiagnostic("schema", "warning", formatMessage, number));
  const slotNames = new Set(slots.map((slot) => slot.toLowerCase()));
  const hasSlot = (agent: Entry) => extractAgentNames(agent).some((name) => slotNames.has(name));
  return [
    ...checkOutline(text, lines, HEADER_SECTIONS, "error"),
    ...checkEntries("Phase Progress", getPhaseState, (messages) => messages.phaseWithoutState),
    ...checkEntries("Team Decisions", getDecisionTime, (messages) => messages.decisionWithoutDate),
    ...checkEntries("Active Agents", hasSlot, (messages) => messages.agentWithoutSlot),
  ];
}

export function checkSlot(text: string): MemoDiagnostic[] {
  const lines = parseSections(text, SLOT_SECTIONS);
  // The hooks never read a slot's sections, so a missing one is only a warning.
  const diagnostics = checkOutline(text, lines, SLOT_SECTIONS, "warning");
  const lineCount = text.replace(/\n$/, "").split("\n").length;
  if (lineCount <= MAX_SLOT_LINES) return diagnostics;
  return [
    ...diagnostics,
    createDiagnostic("size", "error", ({ slotTooLong }) => slotTooLong(lineCount, MAX_SLOT_LINES)),
  ];
}

function checkOutline(
  text: string,
  lines: Line[],
  requiredSections: readonly SectionName[],
  level: DiagnosticLevel,
): MemoDiagnostic[] {
  const diagnostics = requiredSections
    .filter((name) => !lines.some(({ section }) => section === name))
    .map((name) => createDiagnostic("schema", level, ({ sectionMissing }) => sectionMissing(name)));
  const span = findTimestamp(text);
  if (span !== undefined && isIsoTime(text.slice(span.start, span.end))) return diagnostics;
  return [
    createDiagnostic("schema", level, (messages) => messages.timestampMissing),
    ...diagnostics,
  ];
}
