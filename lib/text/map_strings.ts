import { isObject } from "../core/json.ts";

/** Returns a copy of the JSON `value` with `transform` applied to each string and key. */
export function mapStrings(value: unknown, transform: (text: string) => string): unknown {
  if (typeof value === "string") return transform(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, transform));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [transform(key), mapStrings(item, transform)]),
  );
}
