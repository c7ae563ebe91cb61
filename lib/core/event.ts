import type { ToolCall } from "./operation.ts";

export interface PromptEvent {
  kind: "prompt";
  /** All that the model receives. */
  text: string;
  /** `text` without `attachedText`. */
  typedText: string;
  /** What the user entered, before a slash command was expanded, if the host reports it. */
  submittedText?: string;
  /** The contents of the files that the prompt refers to. */
  attachedText: string;
  attachedPaths: string[];
}

export interface ToolResultEvent {
  kind: "tool-result";
  tool: ToolCall;
  status: "success" | "error" | "interrupted";
  /** Set on a repeat that has no status. It is `error`, unless the first delivery succeeded. */
  isStatusAssumed?: boolean;
  /** What the model reads. */
  output: unknown;
  /** The part of `output` that the command printed or the file holds, without the host's framing. */
  body?: string;
  /** What only the user is shown. */
  display?: unknown;
  /**
   * Set by a host that sends each result twice: `first` in an event of its own, and `repeat` just
   * before the model gets it. A repeat without a first means that the first hook was killed.
   */
  delivery?: "first" | "repeat";
  /** With `repeat`: the end of `output` that the host appended after the first delivery. */
  appendedText?: string;
  /** The size of the host's whole response as JSON. */
  responseBytes?: number;
  exitCode?: number;
  durationMs?: number;
}

export interface ReplyEvent {
  kind: "stop" | "subagent-stop";
  reply: string;
  /** Set when a hook may already have made the agent continue in this turn. */
  isContinuation: boolean;
  /** How full the context is: 1 is the point at which the host compacts it. */
  compactionProgress?: number;
}

export interface SessionStartEvent {
  kind: "session-start";
  isAfterCompaction: boolean;
  /** Set when the conversation still holds the context that earlier hooks added. */
  readPreviousContexts?(): Promise<string[]>;
}

/** What happened in the agent's run, in terms that do not depend on the host. */
export type AgentEvent =
  | PromptEvent
  /** A slash command, with the text that it expands to. */
  | { kind: "expansion"; commandName: string; text: string }
  | { kind: "tool-call"; tool: ToolCall }
  | ToolResultEvent
  | ReplyEvent
  | { kind: "stop-failure"; reply: string; error?: string; errorDetails?: string }
  | SessionStartEvent
  | { kind: "compaction" }
  /** The host loaded the instruction file at `path`. Its response is ignored. */
  | { kind: "instructions"; path: string }
  /** An event that could not be decoded. `intendedKind` is set if its name was readable. */
  | { kind: "unreadable"; problem: string; intendedKind?: EventKind };

export type EventKind =
  | "prompt"
  | "expansion"
  | "tool-call"
  | "tool-result"
  | "stop"
  | "subagent-stop"
  | "stop-failure"
  | "session-start"
  | "instructions"
  | "compaction";

/** Returns the kind of `event`, or the kind that an unreadable event was meant to have. */
export function getIntendedKind(event: AgentEvent): EventKind | undefined {
  return event.kind === "unreadable" ? event.intendedKind : event.kind;
}
