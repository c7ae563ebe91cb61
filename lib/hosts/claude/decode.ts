import type { ToolResultEvent } from "../../core/event.ts";
import { asNonBlankString, isObject, type JsonObject } from "../../core/json.ts";
import {
  createCapabilities,
  type DecodedEvent,
  decodeReply,
  type PayloadFormat,
} from "../decode_requests.ts";
import { decodeToolCall } from "../decode_tool.ts";
import { MalformedEventError } from "../fields.ts";
import { decodeExpansion, decodePrompt } from "./prompt_files.ts";
import { createOutputView, TOOL_FORMAT } from "./tools.ts";

/** Sent by the plugin's module after a failed call, whose output only a module can replace. */
export const MODULE_FAILURE_EVENT = "ModuleToolFailure";

const FAILED_COMMAND_OUTPUT = /^Exit code \d+\n([^]*)/;

export const PAYLOAD_FORMAT: PayloadFormat = {
  turnIdField: "prompt_id",
  getLaunchDirectory: (fields, { environment, workingDirectory }) =>
    asNonBlankString(fields.session_root_dir) ??
      (environment.CLAUDE_PROJECT_DIR || workingDirectory),
  ignoredEvents: `InstructionsLoaded MessageDisplay Notification PermissionDenied PermissionRequest
    PostCompact SessionEnd SubagentStart`.split(/\s+/),
  events: {
    UserPromptSubmit: {
      kind: "prompt",
      capabilities: createCapabilities("block"),
      decode: decodePrompt,
    },
    UserPromptExpansion: {
      kind: "expansion",
      capabilities: createCapabilities("block"),
      decode: decodeExpansion,
    },
    PreToolUse: {
      kind: "tool-call",
      capabilities: { ...createCapabilities("ask", "block"), canRewriteInput: true },
      decode: (fields, directory) => decodeCall(fields, directory, fields.tool_name === "Monitor"),
    },
    PreSkillShellCommand: {
      kind: "tool-call",
      capabilities: createCapabilities("block"),
      decode: (fields, directory) => decodeCall(fields, directory, true),
    },
    PostToolUse: {
      kind: "tool-result",
      capabilities: createCapabilities("redact", "block"),
      decode(fields, directory) {
        const { tool_name: toolName, tool_response: response } = fields;
        if (response === undefined) throw new MalformedEventError("the event has no tool_response");
        const { output, isGeneric } = createOutputView(toolName, response);
        return [{
          ...decodeResult(fields, directory, { status: "success", output, delivery: "first" }),
          capabilities: {
            ...createCapabilities("redact", "block"),
            mayIgnoreReplacement: isGeneric,
          },
        }];
      },
    },
    PostToolUseFailure: {
      kind: "tool-result",
      capabilities: { ...createCapabilities(), canWithholdLater: true },
      decode(fields, directory) {
        const status = fields.is_interrupt === true ? "interrupted" : "error";
        return [
          decodeResult(fields, directory, { status, output: fields.error, delivery: "first" }),
        ];
      },
    },
    [MODULE_FAILURE_EVENT]: {
      isSynthetic: true,
      kind: "tool-result",
      capabilities: { ...createCapabilities("redact", "block"), canNotifyUser: false },
      decode: (fields, directory) => [decodeRepeatedResult(fields, directory)],
    },
    PostToolBatch: {
      kind: "tool-result",
      capabilities: { ...createCapabilities("block"), blockEndsTurn: true },
      decode({ tool_calls: calls }, directory) {
        if (!Array.isArray(calls) || !calls.every(isObject)) {
          throw new MalformedEventError("the event's tool_calls is not a list of objects");
        }
        return calls.map((call) => decodeRepeatedResult(call, directory));
      },
    },
    SubagentStop: {
      kind: "subagent-stop",
      capabilities: createCapabilities("block"),
      decode: (fields) => [decodeReply("subagent-stop", fields)],
    },
    Stop: {
      kind: "stop",
      capabilities: createCapabilities("block"),
      decode: (fields) => [decodeReply("stop", fields)],
    },
    SessionStart: {
      kind: "session-start",
      capabilities: createCapabilities(),
      decode: (fields) => [decodeSessionStart(fields)],
    },
    PreCompact: {
      kind: "compaction",
      capabilities: createCapabilities(),
      decode: () => [{ event: { kind: "compaction" } }],
    },
  },
};

function decodeCall(
  fields: JsonObject,
  directory: string,
  hasUnseenOutput: boolean,
): DecodedEvent[] {
  const tool = { ...decodeToolCall(TOOL_FORMAT, fields, directory), hasUnseenOutput };
  return [{ event: { kind: "tool-call", tool } }];
}

function decodeResult(
  fields: JsonObject,
  directory: string,
  result: Pick<ToolResultEvent, "status" | "output" | "delivery">,
): DecodedEvent {
  const tool = decodeToolCall(TOOL_FORMAT, fields, directory);
  const durationMs = typeof fields.duration_ms === "number" ? fields.duration_ms : undefined;
  const text = typeof result.output === "string" ? result.output : undefined;
  // Any other failure is the host's own message.
  const body = result.status === "success" ? text : text?.match(FAILED_COMMAND_OUTPUT)?.[1];
  return {
    event: { kind: "tool-result", tool, durationMs, body, ...result },
    toolCallId: fields.tool_use_id,
  };
}

function decodeRepeatedResult(call: JsonObject, directory: string): DecodedEvent {
  const { output } = createOutputView(undefined, call.tool_response);
  const result = { status: "error", isStatusAssumed: true, output, delivery: "repeat" } as const;
  return decodeResult(call, directory, result);
}

function decodeSessionStart({ source, transcript_path }: JsonObject): DecodedEvent {
  const transcriptPath = asNonBlankString(transcript_path);
  const keepsContext = source === "resume" || source === "fork";
  return {
    event: {
      kind: "session-start",
      isAfterCompaction: source === "compact",
      readPreviousContexts: keepsContext && transcriptPath !== undefined
        ? async () => (await import("./transcript.ts")).readHookContexts(transcriptPath)
        : undefined,
    },
  };
}
