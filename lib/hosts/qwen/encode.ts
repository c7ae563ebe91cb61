import { isWithholding } from "../../core/action.ts";
import type { JsonObject } from "../../core/json.ts";
import { type GuardResponse, joinDistinctLines, mergeResponses } from "../../core/response.ts";
import type { HandledRequest } from "../adapter.ts";
import type { Payload } from "../payload.ts";
import { encodeOutputText, encodeToolOutput, fitsResponse } from "./encode_output.ts";
import { type DecodedEvent, parseEventName } from "./event_names.ts";

const INPUT_TOO_LARGE = "Tool not run: with its placeholders restored, the input is larger than " +
  "Qwen Code accepts from a hook. Make smaller edits instead.";

/** Returns the responses in the fields that Qwen Code acts on for the event of `payload`. */
export function encodeResponse(handled: HandledRequest[], { fields }: Payload): JsonObject {
  const name = parseEventName(fields.hook_event_name);
  const response = mergeResponses(handled.map((each) => each.response));
  const { action, userMessage, modelMessage, updatedInput, updatedOutput } = response;
  // The user and the model read the same field.
  const reason = joinDistinctLines([response.reason, modelMessage]) ?? "";
  // Beside a `decision`, the host would only replace the last result of a batch.
  if (response.endsTurn) return { continue: false, stopReason: reason };
  if (action === "redact" && name === "PostToolUse" && !handled[0].request.requiredHostVersion) {
    const updatedToolOutput = { llmContent: encodeToolOutput(updatedOutput, fields.tool_response) };
    return {
      hookSpecificOutput: {
        hookEventName: name,
        updatedToolOutput,
        additionalContext: modelMessage,
      },
    };
  }
  // A discarded response would let the call run with its placeholders.
  if (updatedInput !== undefined && !fitsResponse(updatedInput)) {
    return encodeRefusal(name, INPUT_TOO_LARGE, response);
  }
  if (isWithholding(action) && name !== "SessionStart") {
    return encodeRefusal(name, reason, response);
  }

  // The host ignores a message on these two events.
  const showsMessage = name !== "PostToolUseFailure" && name !== "StopFailure";
  const output: JsonObject = userMessage && showsMessage ? { systemMessage: userMessage } : {};
  if (action === "ask") {
    output.hookSpecificOutput = { ...encodePermission("ask", reason), updatedInput };
  } else if (modelMessage || updatedInput !== undefined) {
    output.hookSpecificOutput = {
      hookEventName: name,
      additionalContext: modelMessage,
      updatedInput,
    };
  }
  return output;
}

function encodeRefusal(
  name: DecodedEvent | undefined,
  reason: string,
  { updatedOutput }: GuardResponse,
): JsonObject {
  switch (name) {
    case "PreToolUse":
      // A skill's own hook can override a bare deny, but not `continue: false`.
      return {
        continue: false,
        stopReason: reason,
        hookSpecificOutput: encodePermission("deny", reason),
      };
    case "UserPromptSubmit":
      return { decision: "block", reason, hookSpecificOutput: { hookEventName: name } };
    case "UserPromptExpansion":
    case "SubagentStop":
    case "Stop":
      return { decision: "block", reason };
    default: {
      // `stopReason` replaces the tool's output verbatim.
      const stopReason = updatedOutput === undefined
        ? reason
        : `${reason}\n\n${encodeOutputText(updatedOutput)}`;
      return { continue: false, stopReason, decision: "block", reason };
    }
  }
}

function encodePermission(permissionDecision: "ask" | "deny", reason: string): JsonObject {
  return { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason: reason };
}
