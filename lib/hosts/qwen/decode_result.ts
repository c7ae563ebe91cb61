import type { ToolResultEvent } from "../../core/event.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import { tryOrUndefined } from "../../platform/files.ts";
import { MalformedEventError } from "../fields.ts";
import { extractText } from "../model_content.ts";
import type { Payload } from "../payload.ts";
import { decodeToolCall } from "./decode_tool.ts";

/** From this size, measuring the rest of a payload is cheaper than serialising its response. */
const LARGE_PAYLOAD_BYTES = 16 * 1024;
/** Starts the path-conditional rules and skill listings that the host appends to a result. */
const REMINDER_START = "<system-reminder>";
const SHELL_OUTPUT_START = "\nOutput (stdout and stderr combined): ";
const SHELL_OUTPUT_END = "\nExecution Error: ";
const PARTIAL_READ_HEADER = /^Showing lines \d+-\d+ of [\w ]+ total lines\.\n\n---\n\n/;

/** Decodes a PostToolUse payload. */
export function decodeToolResult(payload: Payload, directory: string): ToolResultEvent {
  const { fields } = payload;
  const response = fields.tool_response;
  if (response === undefined) throw new MalformedEventError("the event has no tool_response");
  const { llmContent, returnDisplay, ...otherFields } = isObject(response)
    ? response
    : { llmContent: response } as JsonObject;
  const content = extractText(llmContent);
  return {
    ...decodeCommonFields(fields, directory),
    status: "success",
    output: Object.keys(otherFields).length === 0 ? content : [content, otherFields],
    body: extractBody(content, true),
    display: returnDisplay,
    responseBytes: measureResponse(payload),
    exitCode: [response, returnDisplay, llmContent].filter(isObject)
      .map((holder) => holder.exit_code ?? holder.exitCode)
      .find((code): code is number => Number.isInteger(code)),
  };
}

/** Decodes a PostToolUseFailure payload. */
export function decodeToolFailure(fields: JsonObject, directory: string): ToolResultEvent {
  const status = fields.is_interrupt === true ? "interrupted" : "error";
  const body = extractBody(fields.error, false);
  return { ...decodeCommonFields(fields, directory), status, output: fields.error, body };
}

/** Decodes one item of the `tool_calls` of a PostToolBatch payload. */
export function decodeBatchResult(call: JsonObject, directory: string): ToolResultEvent {
  const output = extractBatchOutput(call.tool_response);
  const reminderIndex = typeof output === "string" ? output.indexOf(REMINDER_START) : -1;
  return {
    ...decodeCommonFields(call, directory),
    delivery: "repeat",
    status: call.status === "success" ? "success" : "error",
    output,
    body: extractBody(output, call.status === "success"),
    appendedText: reminderIndex < 0 ? undefined : String(output).slice(reminderIndex),
  };
}

function decodeCommonFields(
  fields: JsonObject,
  directory: string,
): Omit<ToolResultEvent, "status" | "output"> {
  return {
    kind: "tool-result",
    tool: decodeToolCall(fields, directory),
    delivery: "first",
    durationMs: typeof fields.duration_ms === "number" ? fields.duration_ms : undefined,
  };
}

function measureResponse({ fields, byteCount }: Payload): number | undefined {
  const measure = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length;
  // It may nest deeper than the serialiser's stack allows, which must not cost the event its check.
  return tryOrUndefined(() =>
    byteCount < LARGE_PAYLOAD_BYTES
      ? measure(fields.tool_response)
      : byteCount - measure({ ...fields, tool_response: 0 }) + measure(0)
  );
}

/** Without the shell's framing, the text of a failure is the host's own error message. */
function extractBody(output: unknown, isSuccess: boolean): string | undefined {
  if (typeof output !== "string") return undefined;
  const start = output.indexOf(SHELL_OUTPUT_START);
  const end = output.lastIndexOf(SHELL_OUTPUT_END);
  if (start < 0 || end < start) {
    return isSuccess ? output.replace(PARTIAL_READ_HEADER, "") : undefined;
  }
  const body = output.slice(start + SHELL_OUTPUT_START.length, end);
  return body === "(empty)" ? "" : body;
}

function extractBatchOutput(response: unknown): unknown {
  if (!isObject(response) || !Array.isArray(response.response_parts)) return response;
  const text = extractText(response.response_parts.map((part) => {
    const result = part?.functionResponse?.response;
    return isObject(result) && Object.keys(result).length === 1
      ? Object.values(result)[0]
      : result ?? part;
  }));
  return Array.isArray(text) && text.every((part) => typeof part === "string")
    ? text.join("\n")
    : text;
}
