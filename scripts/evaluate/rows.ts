import { join } from "pathe";
import { asNonBlankString, type JsonObject, parseJsonObject } from "../../lib/core/json.ts";
import { readTextFile } from "../../lib/platform/files.ts";

/** The one row file without labels: recorded tool calls of coding agents. */
export const SESSIONS_FILE = "sessions.jsonl";

export interface Row {
  /** The row's file and position in it, which identifies it in a verdict file. */
  location: string;
  text: string;
  label?: "flag" | "clean";
  kind: string;
  source: string;
  class?: string;
  /** The value that must be gone from `text` after redaction. */
  secret?: string;
}

/** Returns the rows of the JSON Lines `file` in `directory`, or none if it does not exist. */
export function readRows(directory: string, file: string): Row[] {
  const path = join(directory, file);
  return readTextObjects(path).map(({ lineNumber, fields, text }) => {
    const label = fields.label === "flag" || fields.label === "clean" ? fields.label : undefined;
    if (label === undefined && file !== SESSIONS_FILE) {
      throw new Error(`line ${lineNumber} of ${path} needs flag or clean as its label`);
    }
    return {
      location: `${file}:${lineNumber}`,
      text,
      label,
      // A family such as `text/Scams` is grouped by its first segment.
      kind: asNonBlankString(fields.kind) ?? asNonBlankString(fields.family)?.split("/")[0] ??
        "unknown",
      source: asNonBlankString(fields.source) ?? "unknown",
      class: asNonBlankString(fields.class),
      secret: asNonBlankString(fields.secret),
    };
  });
}

/** Like `readJsonObjects`, and throws if an object has no string `text`. */
export function readTextObjects(path: string) {
  return readJsonObjects(path).map(({ lineNumber, fields }) => {
    if (typeof fields.text !== "string") {
      throw new Error(`line ${lineNumber} of ${path} has no text`);
    }
    return { lineNumber, fields, text: fields.text };
  });
}

/** Returns the objects of the JSON Lines file at `path`, or none if it does not exist. */
export function readJsonObjects(path: string): { lineNumber: number; fields: JsonObject }[] {
  return (readTextFile(path) ?? "").split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    const fields = parseJsonObject(line);
    if (fields === undefined) throw new Error(`line ${index + 1} of ${path} is not a JSON object`);
    return { lineNumber: index + 1, fields };
  });
}
