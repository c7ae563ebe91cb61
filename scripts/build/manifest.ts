import type { HookConfigVariant } from "../../lib/hosts/adapter.ts";
import { qwenAdapter } from "../../lib/hosts/qwen/adapter.ts";
import type { CommandHook, Manifest } from "../../lib/hosts/qwen/hook_config.ts";
import { MANIFEST_FILE } from "../../lib/hosts/qwen/installation.ts";

export async function renderManifest(variant: HookConfigVariant): Promise<string> {
  return `${JSON.stringify(await qwenAdapter.createHookConfig!(variant), null, 2)}\n`;
}

export function readManifest(extension: string): Manifest {
  return JSON.parse(Deno.readTextFileSync(`${extension}/${MANIFEST_FILE}`));
}

/** Returns the command line with which Qwen Code starts `hook` of the directory `extension`. */
export function getHookCommandLine(
  hook: CommandHook,
  extension: string,
): [program: string, args: string[]] {
  const command = hook.command.replaceAll("${extensionPath}", () => extension);
  return hook.shell ? [hook.shell, ["-Command", command]] : ["bash", ["-c", command]];
}
