import { loadSettings } from "../config/load.ts";
import { isWithholding } from "../core/action.ts";
import type { GuardRequest } from "../core/request.ts";
import type { GuardResponse } from "../core/response.ts";
import type { GuardContext } from "../guards/guard.ts";
import { listHostProtections } from "../hosts/registry.ts";
import { tryOrUndefined } from "../platform/files.ts";
import { recordHostCall } from "../session/host_calls.ts";
import { Session } from "../session/session.ts";
import { createNameUuid } from "../text/name_uuid.ts";
import { type HookArguments, listEnabledHooks } from "./hook_arguments.ts";

/** Called before any side effect of a request. If it throws, the request is not handled. */
export type SettingsLoader = typeof loadSettings;

/** Runs the hooks that `hookArguments` selects on one request, records them and merges them. */
export async function handleRequest(
  request: GuardRequest,
  hookArguments: HookArguments,
  settingsLoader: SettingsLoader = loadSettings,
): Promise<GuardResponse> {
  const { event, ids, hostEventName } = request;
  const settings = await settingsLoader({ ...request, listHostProtections });
  const hooks = listEnabledHooks(hookArguments, settings);
  const isMemo = hooks.includes("memo");
  const isMemoEvent = event.kind === "session-start" || event.kind === "compaction";
  if (hooks.length === 0 || (isMemoEvent && !isMemo)) return { action: "none" };
  if (hostEventName && !isMemo && hookArguments.forwarding !== "only") {
    recordHostCall(settings.paths, request.host.id, hostEventName);
  }

  const session = new Session(settings.paths, ids.session);
  const result = event.kind === "tool-result" && ids.toolCall !== undefined ? event : undefined;
  const callId = createNameUuid(`${ids.agent} ${ids.toolCall}`);
  const [checkedFlag, withholdableFlag] = [`checked-${callId}`, `withholdable-${callId}`];
  let recheck: GuardContext["recheck"];
  if (result?.delivery === "repeat" && session.releaseFlag(checkedFlag)) {
    const didSucceed = result.status === "success" || result.isStatusAssumed;
    if (didSucceed && result.appendedText === undefined) return { action: "none" };
    recheck = didSucceed ? "appended" : "withhold";
  } else if (result?.delivery === "repeat" && session.releaseFlag(withholdableFlag)) {
    recheck = "withhold";
  }

  const { runHooks } = await import("./run_hooks.ts");
  const response = await runHooks({ ...request, settings, session, recheck }, {
    ...hookArguments,
    hooks,
  });
  if (result?.delivery === "first" && hookArguments.forwarding === "none") {
    const { canWithholdLater, mayIgnoreReplacement } = request.capabilities;
    const needsRecheck = canWithholdLater ||
      (mayIgnoreReplacement && isWithholding(response.action));
    const flag = needsRecheck ? withholdableFlag : checkedFlag;
    tryOrUndefined(() => session.claimFlag(flag));
  }
  return response;
}
