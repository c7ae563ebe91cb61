import { localize, type Localized } from "../core/localized.ts";
import { MEMO_MESSAGES } from "../messages/memo.ts";
import { getSlotPath } from "./layout.ts";

type Reminder = "preCompactionReminder" | "summaryInstruction" | "postCompactionReminder";

// In each function, `directory` is the Memo's path relative to the agent's working directory.

export function getPreCompactionReminder(directory: string): Localized {
  return formatReminder("preCompactionReminder", directory);
}

/** Returns the text for the summarizing model, the only reader of output during a compaction. */
export function getSummaryInstruction(directory: string): Localized {
  return formatReminder("summaryInstruction", directory);
}

export function getPostCompactionReminder(directory: string): Localized {
  return formatReminder("postCompactionReminder", directory);
}

function formatReminder(reminder: Reminder, directory: string): Localized {
  const slotPath = `${directory}/${getSlotPath("NAME")}`;
  return localize((language) => MEMO_MESSAGES[language][reminder](slotPath));
}
