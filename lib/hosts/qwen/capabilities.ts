import type { Action } from "../../core/action.ts";
import type { Capabilities } from "../../core/request.ts";
import type { DecodedEvent } from "./event_names.ts";

function createCapabilities(...actions: Action[]): Capabilities {
  return { actions: new Set(actions) };
}

/** Also for an event whose name is unknown. */
export const DEFAULT_CAPABILITIES = createCapabilities("warn", "block");

/** Qwen Code shows a hook's message only at Stop. */
export const CAPABILITIES: Record<DecodedEvent, Capabilities> = {
  UserPromptSubmit: DEFAULT_CAPABILITIES,
  UserPromptExpansion: DEFAULT_CAPABILITIES,
  PreToolUse: { ...createCapabilities("warn", "ask", "block"), canRewriteInput: true },
  PostToolUse: createCapabilities("warn", "redact", "block"),
  PostToolUseFailure: { ...createCapabilities("warn"), canWithholdLater: true },
  // For the last result of a batch, the only one that can be replaced.
  PostToolBatch: createCapabilities("warn", "redact", "block"),
  SubagentStop: DEFAULT_CAPABILITIES,
  Stop: { ...DEFAULT_CAPABILITIES, canNotifyUser: true },
  StopFailure: createCapabilities(),
  InstructionsLoaded: createCapabilities("warn"),
  SessionStart: createCapabilities("warn"),
  PreCompact: createCapabilities("warn"),
};

/** Returns the capabilities for a result of a batch that is not its last. */
export function getEarlierResultCapabilities(isHostOutdated: boolean): Capabilities {
  return isHostOutdated
    ? createCapabilities("warn")
    : { ...DEFAULT_CAPABILITIES, blockEndsTurn: true };
}
