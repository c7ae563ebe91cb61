import { asNonBlankString, isObject, type JsonObject } from "../../core/json.ts";
import type { ToolCall } from "../../core/operation.ts";
import {
  createCapabilities,
  createPromptEvent,
  createUnseenEvent,
  type DecodedEvent,
  decodeReply,
  type PayloadFormat,
} from "../decode_requests.ts";
import { decodeToolCall, listExecutions, type ToolFormat } from "../decode_tool.ts";
import { getTextField, MalformedEventError, parseId } from "../fields.ts";
import { listPatchOperations, willPatchApply } from "./patch.ts";
import { listUnseenTransfers } from "./transcript.ts";

/** `$name` inserts a skill. A name in capitals is taken for a shell variable. */
const SKILL_MENTION = /\$(?![A-Z\d_]+(?![\w:-]))([\w][\w:-]{0,127})/g;
const MAX_SKILL_MENTIONS = 64;

const OTHER_TOOLS = `(?:collaboration)?(?:(?:spawn|wait|close|resume|interrupt)_agent|list_agents
  send_(?:input|message)|followup_task) (?:create|get|update)_goal image_gen.* list_mcp_resource\\w+
  read_mcp_resource request_(?:permissions|user_input\\w*) tool_search update_plan view_image`;

const TOOL_FORMAT: ToolFormat = {
  decoders: {
    Bash: (args, directory) => listExecutions(args.command, directory),
    apply_patch: ({ command }, directory) =>
      typeof command === "string" ? listPatchOperations(command, directory) : [],
  },
  conversationalToolPattern:
    /^(?:collaboration\w+|\w+_(?:agent|goal)|request_user_input\w*|tool_search|update_plan)$/,
  otherToolPattern: new RegExp(`^(?:${OTHER_TOOLS.split(/\s+/).join("|")})$`),
};

export const PAYLOAD_FORMAT: PayloadFormat = {
  turnIdField: "turn_id",
  getLaunchDirectory: (_fields, { workingDirectory }) => workingDirectory,
  ignoredEvents: `PermissionRequest PostCompact PostModelRequest PreModelRequest SessionEnd
    SubagentStart`.split(/\s+/),
  events: {
    UserPromptSubmit: {
      kind: "prompt",
      capabilities: createCapabilities("block"),
      decode: (fields) => decodePrompt(getTextField(fields, "prompt")),
    },
    PreToolUse: {
      kind: "tool-call",
      // Codex runs the call after an `ask`.
      capabilities: { ...createCapabilities("block"), canRewriteInput: true },
      decode: (fields, directory) => [
        { event: { kind: "tool-call", tool: decodeCall(fields, directory) } },
      ],
    },
    PostToolUse: {
      kind: "tool-result",
      capabilities: createCapabilities("redact", "block"),
      decode(fields, directory) {
        const [tool, output] = [decodeCall(fields, directory), getOutput(fields.tool_response)];
        const body = typeof output === "string" ? output : undefined;
        // The payload has no exit code.
        return [{ event: { kind: "tool-result", tool, status: "success", output, body } }];
      },
    },
    SubagentStop: {
      kind: "subagent-stop",
      capabilities: createCapabilities("block"),
      decode: (fields) => [
        ...listUnseenEvents(fields.agent_transcript_path, fields),
        decodeReply("subagent-stop", fields),
      ],
    },
    Stop: {
      kind: "stop",
      capabilities: createCapabilities("block"),
      decode: (fields) => [
        ...listUnseenEvents(fields.transcript_path, fields),
        decodeReply("stop", fields),
      ],
    },
    SessionStart: {
      kind: "session-start",
      capabilities: createCapabilities(),
      decode: ({ source }) => [
        { event: { kind: "session-start", isAfterCompaction: source === "compact" } },
      ],
    },
    PreCompact: {
      kind: "compaction",
      capabilities: createCapabilities(),
      decode: () => [{ event: { kind: "compaction" } }],
    },
  },
};

/** Codex has no skill tool and no event for a skill, so each mention counts as an expansion. */
function decodePrompt(prompt: string): DecodedEvent[] {
  const names = [...new Set(Array.from(prompt.matchAll(SKILL_MENTION), ([, name]) => name))];
  return [
    { event: createPromptEvent(prompt) },
    ...names.slice(0, MAX_SKILL_MENTIONS)
      .map((commandName): DecodedEvent => ({
        event: { kind: "expansion", commandName, text: "" },
      })),
    ...names.length > MAX_SKILL_MENTIONS
      ? [createUnseenEvent(`the prompt mentions over ${MAX_SKILL_MENTIONS} possible skills`)]
      : [],
  ];
}

function decodeCall(fields: JsonObject, directory: string): ToolCall {
  const tool = decodeToolCall(TOOL_FORMAT, fields, directory);
  if (tool.name !== "apply_patch") return tool;
  const paths = tool.operations.flatMap((operation) => "path" in operation ? operation.path : []);
  return {
    ...tool,
    target: [...new Set(paths)].join(" "),
    mayEchoInput: (input) => !isObject(input) || !willPatchApply(String(input.command), directory),
  };
}

/** Returns `response`, or for an MCP result its content without images and audio. */
function getOutput(response: unknown): unknown {
  if (response === undefined) throw new MalformedEventError("the event has no tool_response");
  if (!isObject(response) || !Array.isArray(response.content)) return response;
  const parts = response.content.filter((block) =>
    block?.type !== "image" && block?.type !== "audio"
  )
    .map((block) => block?.text ?? block).concat(response.structuredContent ?? []);
  return parts.length === 1 ? parts[0] : parts;
}

function listUnseenEvents(transcriptPath: unknown, fields: JsonObject): DecodedEvent[] {
  const [path, turnId] = [asNonBlankString(transcriptPath), parseId(fields.turn_id)];
  if (path === undefined || turnId === undefined) return [];
  return listUnseenTransfers(path, turnId).map(createUnseenEvent);
}
