import stripJsonComments from "strip-json-comments";

/** Replaces `parse` of `@std/jsonc` where JSR is unreachable. */
export function parse(text: string): unknown {
  return JSON.parse(stripJsonComments(text, { trailingCommas: true }));
}
