import { dirname, normalize } from "pathe";
import { loadSettings } from "../config/load.ts";
import type { Settings } from "../config/table.ts";
import type { Invocation } from "../core/request.ts";
import { handleInvocation, type HookOutput } from "../runtime/handle_invocation.ts";
import { claimServerDirectory, getServerRoot } from "./directory.ts";
import { canUseServer } from "./eligibility.ts";

/** Handles an event that no server did, and decides whether the client starts one in `directory`. */
export async function handleFallback(
  invocation: Invocation,
  directory: string,
): Promise<HookOutput & { shouldStartServer: boolean }> {
  let settings: Settings | undefined;
  const output = await handleInvocation(
    invocation,
    async (request) => settings = await loadSettings(request),
  );
  // The client cannot resolve a QWEN_HOME that is relative or starts with `~`.
  const shouldStartServer = settings !== undefined && canUseServer(settings) &&
    dirname(normalize(directory)) === normalize(getServerRoot(settings.paths)) &&
    await claimServerDirectory(directory).catch(() => false);
  return { ...output, shouldStartServer };
}
