import type { Action } from "./action.ts";
import type { Environment } from "./environment.ts";
import type { AgentEvent } from "./event.ts";
import type { Host } from "./host.ts";

/** The process state of one hook call, captured once at the entry point. */
export interface Invocation {
  args: readonly string[];
  /** The bytes on stdin. More than `MAX_INPUT_BYTES` of them mean that the input was cut. */
  payload: Uint8Array;
  workingDirectory: string;
  environment: Environment;
}

/** What ties an event to its agent session, turn and tool call. Each id is trimmed and bounded. */
export interface EventIds {
  session?: string;
  /** A UUID for the turn; all zeros when the host names none. */
  run: string;
  /** Set within a subagent. */
  agent?: string;
  toolCall?: string;
  call?: string;
  trace?: string;
}

/** What the host can enforce for one event. Policy picks the safest action that fits. */
export interface Capabilities {
  /** The actions besides `none`. */
  actions: ReadonlySet<Action>;
  /** `block` works only by ending the turn, and the host keeps the text for the next prompt. */
  blockEndsTurn?: boolean;
  /** The host delivers the same text again, in an event where it can be withheld. */
  canWithholdLater?: boolean;
  /** The host may silently discard a replaced output, so its second delivery is checked too. */
  mayIgnoreReplacement?: boolean;
  /** The host runs the call with `updatedInput`. */
  canRewriteInput?: boolean;
  /** The user sees `userMessage` at once. Otherwise it is repeated at the end of the turn. */
  canNotifyUser?: boolean;
}

export interface GuardRequest {
  host: Host;
  /** The host's own name for the event, if it is a known one. */
  hostEventName?: string;
  /** Set when the host is older than this version, and so ignores some responses. */
  requiredHostVersion?: string;
  event: AgentEvent;
  ids: EventIds;
  /** Set for a host that sends no tool call ids, which the runtime then assigns. */
  lacksCallIds?: boolean;
  /** As the host gave it, if at all. */
  timestamp?: string;
  capabilities: Capabilities;
  /** Where the agent works now. */
  projectDirectory: string;
  /** Where the host was started. */
  launchDirectory: string;
  /** The host's record of the conversation, which can hold the raw text of masked results. */
  transcriptPath?: string;
  environment: Environment;
  /** Set when a project may have set any variable, which may then only tighten a setting. */
  isEnvironmentUntrusted?: boolean;
  /** Aborts when slow work must stop, so that the response precedes the host's timeout. */
  signal: AbortSignal;
}
