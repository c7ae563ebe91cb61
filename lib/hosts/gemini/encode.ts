import { isWithholding } from "../../core/action.ts";
import type { JsonObject } from "../../core/json.ts";
import { type GuardResponse, joinDistinctLines } from "../../core/response.ts";
import { encodeMessages, formatReason, formatReplacement } from "../encode_fields.ts";

// Gemini CLI limits a tool's output to about these lengths, but not a hook's replacement of it.
const HEAD_LENGTH = 8_000;
const TAIL_LENGTH = 32_000;

/** Returns `response` in the fields that Gemini CLI acts on for the event in `fields`. */
export function encodeResponse(response: GuardResponse, fields: JsonObject): JsonObject {
  const { hook_event_name: name } = fields;
  const { action, userMessage, updatedInput } = response;
  if (isWithholding(action)) {
    const reason = omitMiddle(formatReplacement(response));
    return { decision: "deny", reason, systemMessage: userMessage };
  }
  const rewrite = { tool_input: updatedInput };
  if (action !== "ask") return encodeMessages(name, response, rewrite);
  // The approval dialog shows `systemMessage`, not `reason`.
  const question = { userMessage: joinDistinctLines([response.reason, userMessage]) };
  return {
    decision: "ask",
    reason: formatReason(response),
    ...encodeMessages(name, question, rewrite),
  };
}

function omitMiddle(text: string): string {
  const omittedLength = text.length - HEAD_LENGTH - TAIL_LENGTH;
  if (omittedLength <= 0) return text;
  const marker = `[agent-sec: ${omittedLength} characters omitted]`;
  return `${text.slice(0, HEAD_LENGTH)}\n${marker}\n${text.slice(-TAIL_LENGTH)}`;
}
