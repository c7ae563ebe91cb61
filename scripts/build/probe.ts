import { parseJsonObject } from "../../lib/core/json.ts";
import { PROBE_EVENT } from "../../lib/hosts/payload.ts";
import { captureOutput, type RunOptions } from "../toolchain/process.ts";
import { getHookCommandLine, readManifest } from "./manifest.ts";

/**
 * Runs an extension's hook the way Qwen Code does, and throws unless it responds with the manifest's
 * version. The hook records nothing for this event.
 */
export async function probeHook(extension: string, options: RunOptions = {}): Promise<void> {
  const { name, version, hooks } = readManifest(extension);
  const [hook] = hooks.PreToolUse[0].hooks;
  const response = await captureOutput(...getHookCommandLine(hook, extension), {
    ...options,
    env: { ...options.env, ...hook.env },
    stdin: JSON.stringify({ hook_event_name: PROBE_EVENT }),
  });
  if (parseJsonObject(response)?.systemMessage !== `${name} ${version}`) {
    throw new Error(`the hook in ${extension} does not work: it printed ${response.trim()}`);
  }
}
