import type { Action } from "../core/action.ts";
import type { ReplyEvent } from "../core/event.ts";
import { tryOrUndefined } from "../platform/files.ts";
import { createNameUuid } from "../text/name_uuid.ts";
import type { GuardContext } from "./guard.ts";

const REWRITE_FLAG = "rewrite";

/** The guards of one event share one claim. */
const claimsByEvent = new WeakMap<ReplyEvent, boolean>();

/**
 * Turns `block` on a reply into `warn` if a rewrite has already been requested in this turn. The
 * host's continuation flag is also set after another hook's block, so it is only the fallback.
 */
export function limitRewrites(action: Action, { event, ids, session }: GuardContext): Action {
  if (action !== "block" || (event.kind !== "stop" && event.kind !== "subagent-stop")) {
    return action;
  }
  if (!claimsByEvent.has(event)) {
    const suffix = event.kind === "stop" ? "" : `-${createNameUuid(ids.agent ?? "")}`;
    const isClaimed = tryOrUndefined(() => session.claimFlag(REWRITE_FLAG + suffix));
    claimsByEvent.set(event, isClaimed ?? !event.isContinuation);
  }
  return claimsByEvent.get(event) ? action : "warn";
}

/** Allows one more rewrite. Call it when a turn starts. */
export function resetRewriteLimit({ session }: GuardContext): void {
  session.releaseFlag(REWRITE_FLAG);
}
