import type { Settings } from "../config/table.ts";
import { createFailure, createSuccess, type Diagnostic } from "../core/diagnostic.ts";
import { DOCTOR_MESSAGES } from "../messages/doctor.ts";
import { INSTALL_MESSAGES } from "../messages/install.ts";
import { getCliCommand } from "../platform/executables.ts";
import { pathExists, tryOrUndefined } from "../platform/files.ts";
import { diagnoseHostCalls, probeHook } from "./diagnostics.ts";
import { listHookedEvents } from "./plugin.ts";
import type { PluginHost } from "./plugin_adapter.ts";
import { getPluginPaths } from "./plugin_installation.ts";

/** Checks that `host` will call a hook that responds. Returns nothing if it has no plugin. */
export async function diagnosePlugin(host: PluginHost, settings: Settings): Promise<Diagnostic[]> {
  const { id, displayName } = host;
  const { hostDirectory, launcherPath } = getPluginPaths(settings.paths, id);
  const plugin = await host.loadPlugin();
  // A broken settings file of a host that never had the plugin is not agent-sec's concern.
  if (!pathExists(hostDirectory) && !tryOrUndefined(() => plugin.isRegistered(settings))) return [];

  const { registered, notRegistered } = INSTALL_MESSAGES[settings.language];
  const fix = DOCTOR_MESSAGES[settings.language].runCommand(
    `${getCliCommand()} install --host ${id}`,
  );
  const diagnostics = plugin.isRegistered(settings)
    ? [
      createSuccess("installed", registered(displayName)),
      ...plugin.diagnoseSettings(settings),
      await probeHook(launcherPath, settings, fix),
      diagnoseHostCalls(settings, host, listHookedEvents(host.format)),
    ]
    : [createFailure("installed", notRegistered(displayName), fix)];
  return diagnostics.map((diagnostic) => ({ ...diagnostic, check: `${id}.${diagnostic.check}` }));
}
