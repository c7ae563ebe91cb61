import { parse } from "yaml";
import { isObject, type JsonObject } from "../../core/json.ts";

export interface Frontmatter {
  fields: JsonObject;
  /** Set if the host may parse the text differently: the other names that it could get. */
  otherNames?: string[] | "any";
}

/** Parses `text` as YAML or else as `key: value` lines, because hosts load invalid YAML too. */
export function parseFrontmatter(text: string): Frontmatter {
  try {
    const fields: unknown = parse(text, { schema: "core", logLevel: "error" });
    // This throws on a recursive alias, for which the host also falls back to lines.
    JSON.stringify(fields);
    return isObject(fields) ? { fields } : parseLines(text);
  } catch (error) {
    const isExhausted = error instanceof RangeError ||
      (error as { code?: string }).code === "RESOURCE_EXHAUSTION";
    // The host has another stack size, so it may parse nesting that overflows ours.
    return isExhausted ? { ...parseLines(text), otherNames: "any" } : parseLines(text);
  }
}

function parseLines(text: string): Frontmatter {
  const fields: JsonObject = Object.create(null);
  const names: string[] = [];
  let isFlat = true;
  for (const line of text.split("\n")) {
    const [key, ...valueParts] = line.split(":");
    const value = valueParts.join(":").trim();
    const isIndented = /^\s+[^\s#]/.test(line);
    if (isIndented || (valueParts.length > 0 && value === "")) isFlat = false;
    if (key.trim() === "name") names.push(String(parseScalar(value)));
    if (!isIndented && valueParts.length > 0) fields[key.trim()] = parseScalar(value);
  }
  if (isFlat) return { fields };
  // After an empty `name:`, the host may take a nested list of one item as the name.
  return { fields, otherNames: names.includes("") ? "any" : names };
}

function parseScalar(value: string): string | number | boolean | null {
  if (/^(?:true|false|null)$/.test(value)) return JSON.parse(value);
  if (/^"[^]*"$/.test(value)) return value.slice(1, -1);
  return value !== "" && Number.isFinite(Number(value)) ? Number(value) : value;
}
