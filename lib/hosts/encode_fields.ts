import type { JsonObject } from "../core/json.ts";
import { type GuardResponse, joinDistinctLines } from "../core/response.ts";
import { flattenJson } from "../text/flatten_json.ts";

// The response fields that Claude Code, Gemini CLI and Codex CLI have in common.

/** Returns the text of a refusal, for a host on which the user and the model read one field. */
export function formatReason({ reason, modelMessage }: GuardResponse): string {
  return joinDistinctLines([reason, modelMessage]) ?? "";
}

/** Returns the text that replaces a tool's output: the reason, and then any masked output. */
export function formatReplacement(response: GuardResponse): string {
  const { updatedOutput } = response;
  const reason = formatReason(response);
  return updatedOutput === undefined ? reason : `${reason}\n\n${flattenJson(updatedOutput)}`;
}

/** Encodes the messages of `response`, beside the event-specific `fields` that are defined. */
export function encodeMessages(
  hookEventName: unknown,
  { userMessage, modelMessage }: Partial<GuardResponse>,
  fields: JsonObject = {},
): JsonObject {
  const specificFields = { ...fields, additionalContext: modelMessage };
  const isEmpty = Object.values(specificFields).every((value) => value === undefined);
  return {
    systemMessage: userMessage,
    hookSpecificOutput: isEmpty ? undefined : { hookEventName, ...specificFields },
  };
}

export function encodePermission(decision: "ask" | "deny", reason: string): JsonObject {
  return { permissionDecision: decision, permissionDecisionReason: reason };
}
