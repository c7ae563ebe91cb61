import type { SecurityEvent } from "../record.ts";

/** The event kind of each `host_event` in version 1 records. */
const EVENT_KINDS = {
  UserPromptSubmit: "prompt",
  UserPromptExpansion: "expansion",
  PreToolUse: "tool-call",
  PostToolUse: "tool-result",
  PostToolUseFailure: "tool-failure",
  PostToolBatch: "tool-batch",
  SubagentStop: "subagent-stop",
  Stop: "stop",
  StopFailure: "stop-failure",
} as const;

export type RecordedEventKind = (typeof EVENT_KINDS)[keyof typeof EVENT_KINDS];

// A recorded name may be that of an inherited property, such as "constructor".
const KINDS_BY_NAME = new Map<string | undefined, RecordedEventKind>([
  ...Object.entries(EVENT_KINDS),
  ...Object.values(EVENT_KINDS).map((kind) => [kind, kind] as const),
]);

/** Returns the kind of agent event that `check` ran on, or undefined if it starts no step. */
export function getEventKind(check: SecurityEvent): RecordedEventKind | undefined {
  const { event_kind, host_event } = check.details.request;
  return KINDS_BY_NAME.get(event_kind ?? host_event);
}
