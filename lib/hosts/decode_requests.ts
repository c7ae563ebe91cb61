import type { AgentEvent, EventKind, ReplyEvent } from "../core/event.ts";
import type { Environment } from "../core/environment.ts";
import type { Host } from "../core/host.ts";
import { asNonBlankString, type JsonObject } from "../core/json.ts";
import type { Capabilities, Invocation } from "../core/request.ts";
import type { DecodedRequest } from "./adapter.ts";
import { createRunId, getTextField, MalformedEventError, parseId } from "./fields.ts";
import type { Payload } from "./payload.ts";

// The table-driven decoder of the hosts that run agent-sec as a plugin.

/** The timeout that each plugin declares for its hooks. */
export const PLUGIN_HOOK_TIMEOUT_MS = 15_000;

/** An event, with the fields of its request that differ from the payload's. */
export interface DecodedEvent {
  event: AgentEvent;
  capabilities?: Capabilities;
  toolCallId?: unknown;
}

export interface EventDefinition {
  kind: EventKind;
  /** Set for an event that the plugin sends itself, so that no hook is registered for it. */
  isSynthetic?: boolean;
  capabilities: Capabilities;
  /** Relative paths start at `directory`. Throws {@link MalformedEventError} for invalid `fields`. */
  decode(fields: JsonObject, directory: string, environment: Environment): DecodedEvent[];
}

export interface PayloadFormat {
  events: Record<string, EventDefinition>;
  /** The host's other events, which carry no text that `events` do not. */
  ignoredEvents: readonly unknown[];
  turnIdField?: string;
  lacksCallIds?: boolean;
  /** Returns the directory in which the user started the host. */
  getLaunchDirectory(fields: JsonObject, invocation: Invocation): string;
}

/** Returns capabilities with `actions`, for an event at which the host shows a hook's message. */
export function createCapabilities(
  ...actions: ("ask" | "redact" | "block")[]
): Capabilities {
  return { actions: new Set(["warn", ...actions]), canNotifyUser: true };
}

/** Returns an event that records text which the model received without any hook seeing it. */
export function createUnseenEvent(problem: string): DecodedEvent {
  return { event: { kind: "unreadable", problem }, capabilities: { actions: new Set() } };
}

export function createPromptEvent(
  typedText: string,
  attachedText = "",
  attachedPaths: string[] = [],
): AgentEvent {
  const text = attachedText === "" ? typedText : `${typedText}\n${attachedText}`;
  return { kind: "prompt", text, typedText, attachedText, attachedPaths };
}

export function decodeReply(
  kind: ReplyEvent["kind"],
  fields: JsonObject,
  replyField = "last_assistant_message",
): DecodedEvent {
  const reply = getTextField(fields, replyField, "");
  return { event: { kind, reply, isContinuation: fields.stop_hook_active === true } };
}

export function getEventDefinition(
  { events }: PayloadFormat,
  { hook_event_name: name }: JsonObject,
): EventDefinition | undefined {
  return typeof name === "string" && Object.hasOwn(events, name) ? events[name] : undefined;
}

export function decodePluginRequests(
  format: PayloadFormat,
  host: Host,
  { fields, problem }: Payload,
  invocation: Invocation,
): DecodedRequest[] {
  if (format.ignoredEvents.includes(fields.hook_event_name)) return [];
  const definition = getEventDefinition(format, fields);
  const launchDirectory = format.getLaunchDirectory(fields, invocation);
  const directory = asNonBlankString(fields.cwd) ?? launchDirectory;
  const isMemo = invocation.args.includes("memo");
  let decodedEvents: DecodedEvent[];
  try {
    if (problem !== undefined) throw new MalformedEventError(problem);
    if (!definition) throw new MalformedEventError("the event's name is missing or unknown");
    decodedEvents = definition.decode(fields, directory, invocation.environment);
  } catch (error) {
    if (!(error instanceof MalformedEventError)) throw error;
    const intendedKind = definition?.kind;
    decodedEvents = [{ event: { kind: "unreadable", problem: error.message, intendedKind } }];
  }
  return decodedEvents.map(({ event, capabilities, toolCallId = fields.tool_use_id }) => ({
    host,
    hostEventName: definition && String(fields.hook_event_name),
    event,
    ids: {
      session: parseId(fields.session_id),
      run: createRunId(format.turnIdField && fields[format.turnIdField]),
      agent: parseId(fields.agent_id),
      toolCall: parseId(toolCallId),
    },
    lacksCallIds: format.lacksCallIds,
    timestamp: asNonBlankString(fields.timestamp),
    transcriptPath: asNonBlankString(fields.transcript_path),
    capabilities: capabilities ?? definition?.capabilities ?? createCapabilities("block"),
    // The model chooses `cwd`, so it must not select the settings or the project's boundary.
    projectDirectory: isMemo ? directory : launchDirectory,
    launchDirectory,
    environment: invocation.environment,
    // Users register Memo themselves, and may configure it with variables.
    isEnvironmentUntrusted: !isMemo,
  }));
}
