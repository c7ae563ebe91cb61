import * as v from "valibot";
import { findNearestName } from "./unknown_key.ts";

export type InferFields<Fields extends v.ObjectEntries> = v.InferOutput<
  v.ObjectSchema<Fields, undefined>
>;

export function createRegexSchema(pattern: RegExp, message: string) {
  return v.pipe(v.string(message), v.regex(pattern, message));
}

/**
 * Validates `item`, an object in a config file, and throws if it has other than `fields`. Every
 * schema in `fields` needs its own message, because valibot's would quote a possible secret.
 */
export function parseFields<Fields extends v.ObjectEntries>(
  item: unknown,
  fields: Fields,
): InferFields<Fields> {
  const schema = v.strictObject(fields, ({ path, expected, input }) => {
    if (expected === "never") {
      const nearestName = findNearestName(String(input), Object.keys(fields));
      return `it has an unknown field; did you mean "${nearestName}"`;
    }
    return path === undefined ? "it must be an object" : `the field ${expected} is required`;
  });
  const result = v.safeParse(schema, item);
  if (result.success) return result.output;
  // A misspelled field also causes a missing one, and is the more useful of the two to report.
  const issue = result.issues.find(({ expected }) => expected === "never") ?? result.issues[0];
  throw new Error(issue.message);
}
