import type { Settings } from "../config/table.ts";
import type { Localized } from "../core/localized.ts";
import { MEMO_MESSAGES } from "../messages/memo.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { truncateText } from "../text/truncate.ts";
import { CONTEXT_BUDGET, isBudgetExceeded, subtractLines } from "./budget.ts";
import { listSlots, readMemoFile } from "./files.ts";
import { HEADER_FILE, SLOT_DIRECTORY } from "./layout.ts";
import { describeRedaction, redactMemoText } from "./redaction.ts";
import { getPostCompactionReminder } from "./reminders.ts";
import { isClean, type MemoScanResult, scanMemoText } from "./scan.ts";
import { trimHeader } from "./trim.ts";

const MAX_LISTED_SLOTS = 30;
const MAX_SLOT_LIST_LENGTH = 600;

/** The text that is added to the model's context at the start of a session. */
export interface SessionContext {
  text: string;
  isTrimmed: boolean;
  /** Set if part of the Memo was redacted. `notice` describes the redaction. */
  redaction?: { scanResults: MemoScanResult[]; notice: Localized };
}

export interface SessionContextOptions {
  /** The Memo's path relative to the agent's working directory. */
  directory: string;
  afterCompaction: boolean;
}

export async function buildSessionContext(
  memoDirectory: string,
  options: SessionContextOptions,
  settings: Settings,
): Promise<SessionContext> {
  const { language } = settings;
  const { directory } = options;
  const header = readMemoFile(memoDirectory, HEADER_FILE);
  const slots = listSlots(memoDirectory);
  // The file names are as untrusted as the header.
  const names = slots.slice(0, MAX_LISTED_SLOTS).map((slot) => `${slot}.md`).join(", ");
  const { texts: [redactedHeader, redactedNames], redaction } = await redactTexts(
    [header, names],
    settings,
  );

  const messages = MEMO_MESSAGES[language];
  const ellipsis = slots.length > MAX_LISTED_SLOTS ? ", …" : "";
  const slotList = truncateText(
    escapeControlCharacters(redactedNames) + ellipsis,
    MAX_SLOT_LIST_LENGTH,
  );
  const preambleLines = [
    messages.introduction(`${directory}/${HEADER_FILE}`),
    slots.length > 0 && messages.slotList(`${directory}/${SLOT_DIRECTORY}`, slots.length, slotList),
    options.afterCompaction && getPostCompactionReminder(directory)[language],
    redaction && messages.redactionSentence(redaction.notice[language]),
  ].filter((line) => typeof line === "string");
  // The header comes last, so that it has no closing delimiter that its text could forge.
  const opening = messages.headerOpening;
  const budget = subtractLines(CONTEXT_BUDGET, [...preambleLines, opening]);
  let lines = redactedHeader.trimEnd().replaceAll("\t", "  ").split("\n").map(
    escapeControlCharacters,
  );
  const isTrimmed = isBudgetExceeded(subtractLines(budget, lines));
  if (isTrimmed) {
    const trimmed = trimHeader(lines.join("\n"), budget, language);
    preambleLines.push(trimmed.note);
    lines = trimmed.lines;
  }
  return { text: [...preambleLines, opening, ...lines].join("\n"), isTrimmed, redaction };
}

async function redactTexts(
  texts: string[],
  settings: Settings,
): Promise<{ texts: string[] } & Pick<SessionContext, "redaction">> {
  // A clean Memo needs one scan. A second would make V8 compile every pattern to machine code.
  if (isClean(await scanMemoText(texts.join("\n\n"), settings))) return { texts };
  const scanResults = await Promise.all(texts.map((text) => scanMemoText(text, settings)));
  if (scanResults.every(isClean)) return { texts };
  return {
    texts: texts.map((text, index) => redactMemoText(text, scanResults[index])),
    redaction: { scanResults, notice: describeRedaction(scanResults) },
  };
}
