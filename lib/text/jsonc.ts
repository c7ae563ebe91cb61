import { parse } from "@std/jsonc";
import { isObject, type JsonObject, parseJsonObject } from "../core/json.ts";

/**
 * Parses `text` as a JSON object with comments and trailing commas. Returns undefined if it has no
 * value. A thrown SyntaxError quotes `text`.
 */
export function parseJsoncObject(text: string): JsonObject | undefined {
  const plain = parseJsonObject(text);
  if (plain) return plain;
  // Inside brackets, no value at all is valid too.
  const values = parse(`[${text}\n]`) as unknown[];
  if (values.length === 0) return undefined;
  if (values.length > 1 || !isObject(values[0])) throw new Error("it must hold one JSON object");
  return values[0];
}
