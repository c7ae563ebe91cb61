import { diffArrays } from "diff";
import type { Language } from "../core/localized.ts";
import { MEMO_MESSAGES } from "../messages/memo.ts";
import { CONTEXT_BUDGET, isBudgetExceeded, subtractLines } from "./budget.ts";
import { getPostCompactionReminder } from "./reminders.ts";

/**
 * Returns the context for a resumed conversation that still contains `previousContexts`: nothing if
 * it has `context` already, the changed lines if it has an older copy, or else all of `context`.
 */
export function buildResumeContext(
  context: string,
  previousContexts: string[],
  memoPath: string,
  language: Language,
): string | undefined {
  const lines = context.split("\n");
  const copyIndex = previousContexts.findLastIndex((text) => text.startsWith(`${lines[0]}\n`));
  if (copyIndex === -1) return context;
  const heading = MEMO_MESSAGES[language].updateHeading;
  const lastUpdate = previousContexts.slice(copyIndex).findLast((text) => text.startsWith(heading));
  const reminder = getPostCompactionReminder(memoPath)[language];
  const previousLines = previousContexts[copyIndex].split("\n").filter((line) => line !== reminder);
  const changedLines = diffArrays(previousLines, lines).flatMap(({ added, removed, value }) =>
    added || removed ? value.map((line) => `${added ? "+" : "-"} ${line}`) : []
  );
  const updateLines = [heading, ...changedLines];
  const update = updateLines.join("\n");
  if (update === (lastUpdate ?? heading)) return undefined;
  return isBudgetExceeded(subtractLines(CONTEXT_BUDGET, updateLines)) ? context : update;
}
