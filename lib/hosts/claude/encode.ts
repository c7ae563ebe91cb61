import { isWithholding } from "../../core/action.ts";
import type { JsonObject } from "../../core/json.ts";
import type { GuardResponse } from "../../core/response.ts";
import {
  encodeMessages,
  encodePermission,
  formatReason,
  formatReplacement,
} from "../encode_fields.ts";
import { MODULE_FAILURE_EVENT } from "./decode.ts";
import { createOutputView } from "./tools.ts";

/** Returns `response` in the fields that Claude Code acts on for the event in `fields`. */
export function encodeResponse(
  response: GuardResponse,
  fields: JsonObject,
): JsonObject | undefined {
  const { hook_event_name: name } = fields;
  const { action, userMessage, updatedInput, updatedOutput } = response;
  // Any stdout at PreCompact, even `{}`, becomes an instruction for the summary.
  if (name === "PreCompact") return undefined;
  const reason = formatReason(response);
  if (action === "ask") {
    const permission = encodePermission("ask", reason);
    return encodeMessages(name, { userMessage }, { ...permission, updatedInput });
  }
  if (!isWithholding(action)) return encodeMessages(name, response, { updatedInput });

  switch (name) {
    case "PreToolUse":
      return encodeMessages(name, { userMessage }, encodePermission("deny", reason));
    case "PostToolUse": {
      const view = createOutputView(fields.tool_name, fields.tool_response);
      const updatedToolOutput = updatedOutput === undefined
        ? view.withholdOutput(reason)
        : view.replaceOutput(updatedOutput);
      const modelMessage = updatedOutput === undefined ? reason : response.modelMessage;
      return encodeMessages(name, { userMessage, modelMessage }, { updatedToolOutput });
    }
    case MODULE_FAILURE_EVENT:
      return { deny: formatReplacement(response) };
    case "UserPromptSubmit":
      // Otherwise the host prints the prompt, with any secret in it, after the reason.
      return {
        decision: "block",
        reason,
        ...encodeMessages(name, {}, { suppressOriginalPrompt: true }),
      };
    default:
      return { decision: "block", reason };
  }
}
