import type { EventKind } from "../../core/event.ts";

/** The events for which the manifest registers a hook. */
export const HOOKED_EVENTS = {
  UserPromptSubmit: "prompt",
  UserPromptExpansion: "expansion",
  PreToolUse: "tool-call",
  PostToolUse: "tool-result",
  PostToolUseFailure: "tool-result",
  PostToolBatch: "tool-result",
  InstructionsLoaded: "instructions",
  SubagentStop: "subagent-stop",
  Stop: "stop",
  StopFailure: "stop-failure",
} as const satisfies Record<string, EventKind>;

export type HookedEvent = keyof typeof HOOKED_EVENTS;

/** The hooked events, and those for which users register the Memo hook. */
export const DECODED_EVENTS = {
  ...HOOKED_EVENTS,
  SessionStart: "session-start",
  PreCompact: "compaction",
} as const satisfies Record<string, EventKind>;

export type DecodedEvent = keyof typeof DECODED_EVENTS;

/** The other events, which carry no text that the hooked events do not. */
export const IGNORED_EVENTS: readonly unknown[] = [
  "FileChanged",
  "MessageDisplay",
  "Notification",
  "PermissionDenied",
  "PermissionRequest",
  "PostCompact",
  "SessionDelete",
  "SessionEnd",
  "SubagentStart",
  "TodoCompleted",
  "TodoCreated",
];

export function parseEventName(name: unknown): DecodedEvent | undefined {
  const isKnown = typeof name === "string" && Object.hasOwn(DECODED_EVENTS, name);
  return isKnown ? name as DecodedEvent : undefined;
}

/** Returns the timeout that the manifest declares for the event `name`. */
export function getHookTimeoutMs(name: unknown): number {
  return name === "UserPromptSubmit" ? 15_000 : 10_000;
}
