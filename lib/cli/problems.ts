import type { Settings } from "../config/table.ts";
import type { Localized } from "../core/localized.ts";
import { printError } from "../platform/stdio.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";

/** Prints each of `problems` on standard error, in the user's language. */
export function printProblems(problems: readonly Localized[], { language }: Settings): void {
  for (const problem of problems) {
    printError(`agent-sec: ${escapeControlCharacters(problem[language])}`);
  }
}
