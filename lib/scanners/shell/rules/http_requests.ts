import { isObject, parseJsonObject } from "../../../core/json.ts";
import type { Call } from "../analysis/call.ts";

const BODY_OPTIONS = [
  "-d",
  "--data",
  "--data-raw",
  "--data-binary",
  "--data-urlencode",
  "--json",
  "--post-data",
];
const QUERY_FIELD = /^(?:q|query|sql|stmt|statements?)$/;
const MAX_JSON_DEPTH = 4;
const DELETING_MUTATION =
  /^\s*mutation\b[^{]{0,300}\{\s*(?:\w+\s*:\s*)?(?:(?:delete|destroy|drop|purge)|\w{1,60}(?:Delete|Destroy|Drop|Purge)\b)/;

/** Returns the database or GraphQL queries in the URL and body of the HTTP request of `call`. */
export function listRequestQueries(call: Call): string[] {
  const bodies = [...call.getOptionValues(...BODY_OPTIONS), call.stdin ?? ""];
  const queryStrings = call.args.flatMap((arg) => /^\w+:\/\/[^?]*\?(.*)/s.exec(arg)?.[1] ?? []);
  // HTTPie takes fields as operands, with `==` for a URL parameter.
  const fields = /^(?:https?|xh)$/.test(call.program)
    ? call.args.map((arg) => arg.replace("==", "="))
    : [];
  return [...bodies, ...queryStrings, ...fields].flatMap((text) => {
    const json = parseJsonObject(text);
    if (json !== undefined) return listJsonQueries(json, MAX_JSON_DEPTH);
    const parameters = [...new URLSearchParams(text)].filter(([name]) => QUERY_FIELD.test(name));
    // A body with no field name is the query itself, as ClickHouse and Trino expect.
    return [...parameters.map(([, value]) => value), ...bodies.includes(text) ? [text] : []];
  });
}

function listJsonQueries(value: unknown, depth: number): string[] {
  if (depth === 0 || !(isObject(value) || Array.isArray(value))) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    typeof item === "string"
      ? QUERY_FIELD.test(key) ? [item] : []
      : listJsonQueries(item, depth - 1)
  );
}

/** Returns true if `call` sends a GraphQL mutation whose name says that it deletes something. */
export function sendsDeletingMutation(call: Call): boolean {
  return listRequestQueries(call).some((query) => DELETING_MUTATION.test(query));
}
