import { PASSWORD } from "../values/constraints.ts";
import { matchSecretValue } from "../values/match_value.ts";
import { isRandomText } from "../values/randomness.ts";
import { readValue } from "../values/read_value.ts";
import { getLinePrefix, getMatchEnd } from "../text_offsets.ts";
import { COMMAND_RULES, type CommandRule } from "../rules/commands.ts";
import type { Detector, Match } from "../types.ts";

const MAX_LOOKBEHIND = 400;
const SEPARATORS = ["; ", "&&", "| "];

/** Finds passwords by their position in a program's arguments or files. */
export const COMMAND_DETECTOR: Detector = {
  keywords: COMMAND_RULES.flatMap((rule) => rule.keywords),
  detect(text, trigger, matches) {
    const rawText = text.slice(trigger.start, trigger.end);
    const line = getLogicalLinePrefix(text, trigger.start);
    const command = line.slice(
      Math.max(0, ...SEPARATORS.map((separator) => line.lastIndexOf(separator))),
    ) + rawText;
    for (const rule of COMMAND_RULES) {
      if (!rule.keywords.includes(rawText)) continue;
      if (!rule.programs.some((program) => command.includes(program))) continue;
      const triggerValueOffset = rule.separatorPattern
        ? getMatchEnd(rule.separatorPattern, text, trigger.end)
        : -1;
      const offset = triggerValueOffset < 0
        ? findValueInLine(rule, line + rawText, trigger.end)
        : triggerValueOffset;
      if (offset < 0) continue;
      const match = matchArgument(rule, text, offset);
      if (match !== undefined) matches.push(match);
      return match?.end ?? trigger.end;
    }
    // A longer keyword can start at the same offset.
    return trigger.start;
  },
};

function matchArgument(rule: CommandRule, text: string, offset: number): Match | undefined {
  const value = readValue(text, offset, "shell");
  if (value === undefined || value.text[0] === "-") return undefined;
  const isMetavariable = /^[A-Z_]+$/.test(value.text) && !isRandomText(value.text);
  return isMetavariable ? undefined : matchSecretValue(rule, value, PASSWORD);
}

function findValueInLine(rule: CommandRule, line: string, lineEnd: number): number {
  const regexMatch = rule.linePattern?.exec(line);
  return regexMatch ? lineEnd - line.length + regexMatch.index + regexMatch[0].length : -1;
}

/** Returns the line up to `offset`, including earlier lines continued with a backslash. */
function getLogicalLinePrefix(text: string, offset: number): string {
  let start = offset - getLinePrefix(text, offset, MAX_LOOKBEHIND).length;
  while (offset - start < MAX_LOOKBEHIND && text[start - 1] === "\n" && text[start - 2] === "\\") {
    start -= 2 + getLinePrefix(text, start - 2).length;
  }
  return text.slice(start, offset);
}
