import { isWithholding } from "../../core/action.ts";
import type { JsonObject } from "../../core/json.ts";
import type { GuardResponse } from "../../core/response.ts";
import {
  encodeMessages,
  encodePermission,
  formatReason,
  formatReplacement,
} from "../encode_fields.ts";

const CONTEXT_EVENTS: unknown[] = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"];

/** Returns `response` for the event in `fields`. Codex discards one with an unsupported field. */
export function encodeResponse(response: GuardResponse, fields: JsonObject): JsonObject {
  const { hook_event_name: name } = fields;
  const { action, userMessage, updatedInput } = response;
  if (isWithholding(action)) {
    // After a tool, `continue: false` would leave a script in code mode with the original output.
    return name === "PreToolUse"
      ? encodeMessages(name, { userMessage }, encodePermission("deny", formatReason(response)))
      : { decision: "block", reason: formatReplacement(response), systemMessage: userMessage };
  }
  // Codex requires `allow` beside a rewrite. It does not skip the approval dialog.
  const rewrite = updatedInput === undefined ? {} : { permissionDecision: "allow", updatedInput };
  return encodeMessages(name, CONTEXT_EVENTS.includes(name) ? response : { userMessage }, rewrite);
}
