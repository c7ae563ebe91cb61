import { loadSettings } from "../config/load.ts";
import type { Invocation } from "../core/request.ts";
import { defaultAdapter } from "../hosts/registry.ts";
import { listEnabledHooks, parseHookArguments } from "./hook_arguments.ts";

/**
 * Returns true if `args` starts with the name of a disabled hook, which responds `{}` without waiting
 * for its input. Memo is excluded, because its empty response depends on the event.
 */
export async function namesDisabledHook(
  { args, workingDirectory, environment }: Omit<Invocation, "payload">,
): Promise<boolean> {
  if ([undefined, "--host", "memo"].includes(args[0])) return false;
  try {
    const request = { projectDirectory: workingDirectory, environment, host: defaultAdapter };
    return listEnabledHooks(parseHookArguments(args), await loadSettings(request)).length === 0;
  } catch {
    // handleInvocation meets the same error, and reports it.
    return false;
  }
}
