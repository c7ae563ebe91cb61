import type { AgentEvent } from "../../core/event.ts";
import type { Host } from "../../core/host.ts";
import { asNonBlankString, isObject, type JsonObject } from "../../core/json.ts";
import type { Environment } from "../../core/environment.ts";
import type { Invocation } from "../../core/request.ts";
import type { DecodedRequest } from "../adapter.ts";
import { createRunId, getTextField, MalformedEventError, parseId } from "../fields.ts";
import { splitPrompt } from "../model_content.ts";
import type { Payload } from "../payload.ts";
import {
  CAPABILITIES,
  DEFAULT_CAPABILITIES,
  getEarlierResultCapabilities,
} from "./capabilities.ts";
import { decodeBatchResult, decodeToolFailure, decodeToolResult } from "./decode_result.ts";
import { decodeToolCall } from "./decode_tool.ts";
import {
  DECODED_EVENTS,
  type DecodedEvent,
  IGNORED_EVENTS,
  parseEventName,
} from "./event_names.ts";
import { isSupportedHostVersion, MINIMUM_HOST_VERSION } from "./version.ts";

// Qwen Code compacts at 85% of the context window, or earlier if under 33,000 tokens would be left.
const COMPACTION_SHARE = 0.85;
const RESERVED_TOKENS = 33_000;

export function decodeRequests(
  payload: Payload,
  { workingDirectory, environment }: Invocation,
  host: Host,
): DecodedRequest[] {
  const { fields, problem } = payload;
  if (IGNORED_EVENTS.includes(fields.hook_event_name)) return [];
  const name = parseEventName(fields.hook_event_name);
  const launchDirectory = environment.CLAUDE_PROJECT_DIR || workingDirectory;
  const isOutdated = isHostOutdated(fields, environment);
  const capabilities = name ? CAPABILITIES[name] : DEFAULT_CAPABILITIES;
  const head: Omit<DecodedRequest, "event"> = {
    host,
    hostEventName: name,
    requiredHostVersion: isOutdated ? MINIMUM_HOST_VERSION : undefined,
    ids: {
      session: parseId(fields.session_id) ?? parseId(environment.QWEN_CODE_SESSION_ID),
      run: createRunId(fields.prompt_id),
      agent: parseId(fields.agent_id),
      toolCall: parseToolCallId(fields),
      call: parseId(fields.call_id),
      trace: parseId(fields.trace_id),
    },
    timestamp: asNonBlankString(fields.timestamp),
    capabilities: isOutdated ? { ...capabilities, canRewriteInput: false } : capabilities,
    transcriptPath: asNonBlankString(fields.transcript_path),
    projectDirectory: asNonBlankString(fields.cwd) ?? workingDirectory,
    launchDirectory,
    environment,
  };
  try {
    if (problem !== undefined) throw new MalformedEventError(problem);
    if (name === undefined) throw new MalformedEventError("the event's name is missing or unknown");
    if (name === "PostToolBatch") return decodeBatch(fields.tool_calls, head);
    return [{ ...head, event: decodeEvent(name, payload, head.projectDirectory) }];
  } catch (error) {
    if (!(error instanceof MalformedEventError)) throw error;
    const intendedKind = name && DECODED_EVENTS[name];
    return [{ ...head, event: { kind: "unreadable", problem: error.message, intendedKind } }];
  }
}

function isHostOutdated(fields: JsonObject, environment: Environment): boolean {
  // A release that names the turn only in the environment does not export its version, so there
  // the version variable can come from the project.
  if (fields.prompt_id === undefined && environment.QWEN_CODE_PROMPT_ID) return true;
  const version = asNonBlankString(environment.QWEN_CODE_STARTUP_VERSION);
  return version !== undefined && !isSupportedHostVersion(version);
}

function parseToolCallId(fields: JsonObject): string | undefined {
  return parseId(fields.tool_call_id) ?? parseId(fields.tool_use_id);
}

function decodeBatch(calls: unknown, head: Omit<DecodedRequest, "event">): DecodedRequest[] {
  if (!Array.isArray(calls) || !calls.every(isObject)) {
    throw new MalformedEventError("the event's tool_calls is not a list of objects");
  }
  return calls.map((call, index) => ({
    ...head,
    ids: { ...head.ids, toolCall: parseToolCallId(call) },
    capabilities: index === calls.length - 1
      ? head.capabilities
      : getEarlierResultCapabilities(head.requiredHostVersion !== undefined),
    event: decodeBatchResult(call, head.projectDirectory),
  }));
}

function decodeEvent(
  name: Exclude<DecodedEvent, "PostToolBatch">,
  payload: Payload,
  directory: string,
): AgentEvent {
  const { fields } = payload;
  switch (name) {
    case "UserPromptSubmit":
      return {
        ...splitPrompt(getTextField(fields, "prompt")),
        submittedText: asNonBlankString(fields.submitted_prompt),
      };
    case "UserPromptExpansion":
      return {
        kind: "expansion",
        commandName: getTextField(fields, "command_name"),
        text: getTextField(fields, "prompt"),
      };
    case "PreToolUse":
      return { kind: "tool-call", tool: decodeToolCall(fields, directory) };
    case "PostToolUse":
      return decodeToolResult(payload, directory);
    case "PostToolUseFailure":
      return decodeToolFailure(fields, directory);
    case "SubagentStop":
    case "Stop":
      return {
        kind: DECODED_EVENTS[name],
        reply: getTextField(fields, "last_assistant_message", ""),
        isContinuation: fields.stop_hook_active === true,
        compactionProgress: getCompactionProgress(fields),
      };
    case "StopFailure":
      return {
        kind: "stop-failure",
        reply: getTextField(fields, "last_assistant_message", ""),
        error: asNonBlankString(fields.error),
        errorDetails: asNonBlankString(fields.error_details),
      };
    case "SessionStart":
      return { kind: "session-start", isAfterCompaction: fields.source === "compact" };
    case "InstructionsLoaded":
      return { kind: "instructions", path: getTextField(fields, "file_path") };
    case "PreCompact":
      return { kind: "compaction" };
  }
}

function getCompactionProgress(
  { context_usage: share, context_limit: limit }: JsonObject,
): number | undefined {
  if (typeof share !== "number") return undefined;
  const usableShare = typeof limit === "number" && limit > RESERVED_TOKENS
    ? 1 - RESERVED_TOKENS / limit
    : 1;
  return share / Math.min(COMPACTION_SHARE, usableShare);
}
