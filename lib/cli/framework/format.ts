import { printLine } from "../../platform/stdio.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import { parseChoice } from "./values.ts";

const FORMATS = ["text", "json"] as const;
export type OutputFormat = (typeof FORMATS)[number];

/** The `--format` option of a command that has no further formats. */
export const FORMAT_OPTION = {
  choices: FORMATS,
  default: "text",
  description: "Output format",
} as const;

/** {@link FORMAT_OPTION}, which also accepts the spellings `--output` and `table`. */
export const FORMAT_OR_OUTPUT_OPTION = {
  ...FORMAT_OPTION,
  aliases: ["output"],
  parse: (text: string, optionName: string) =>
    parseChoice(text.replace(/^\s*table\s*$/i, "text"), optionName, FORMATS),
} as const;

/** Prints `json` or `lines`, as `format` selects, with control characters escaped in both. */
export function printResult(format: OutputFormat, json: unknown, lines: readonly string[]): void {
  const output = format === "json" ? JSON.stringify(json, null, 2).split("\n") : lines;
  if (output.length > 0) printLine(output.map(escapeControlCharacters).join("\n"));
}
