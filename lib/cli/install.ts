import { dirname } from "pathe";
import type { HostAdapter } from "../hosts/adapter.ts";
import { probeHook } from "../hosts/diagnostics.ts";
import { ADAPTERS } from "../hosts/registry.ts";
import { INSTALL_MESSAGES } from "../messages/install.ts";
import { getExecutablePath } from "../platform/executables.ts";
import { findOnPath } from "../platform/find_on_path.ts";
import { quoteShellWord } from "../text/shell_quote.ts";
import { defineCommand } from "./framework/command.ts";
import { FORMAT_OPTION, printResult } from "./framework/format.ts";

const HOST_OPTION = {
  choices: ADAPTERS.map(({ id }) => id),
  required: true,
  description: "The coding agent",
} as const;

export const installCommand = defineCommand({
  summary: "Install or update the guard in a coding agent",
  description:
    "Has the host install a copy of this build, through its own plugin or extension command.",
  options: { host: HOST_OPTION, format: FORMAT_OPTION },
  async run({ options, settings }) {
    const { id, displayName, loadInstaller } = getAdapter(options.host);
    if (Deno.build.os === "windows") throw new Error("Cannot install: Windows is not supported");
    if (findOnPath(id, settings.environment) === undefined) {
      throw new Error(`Cannot install in ${displayName}: ${id} is not on PATH`);
    }
    const { binaryDirectory, hookPath, remainingSteps: steps } = await (await loadInstaller())
      .install(dirname(getExecutablePath("agent-sec")), settings);
    const probe = await probeHook(hookPath, settings, "");
    if (probe.status === "fail") throw new Error(probe.text);

    const messages = INSTALL_MESSAGES[settings.language];
    const command = `${binaryDirectory}/agent-sec`;
    printResult(options.format, { host: id, command, remaining_steps: steps }, [
      messages.installed(displayName, binaryDirectory),
      ...settings.sources.profile === "default"
        ? [messages.onlyObserving(quoteShellWord(command))]
        : [],
      ...steps.map(({ text, fix }) => messages.stepRemains(text, fix!)),
      ...steps.length === 0 ? [messages.restart(displayName)] : [],
    ]);
    return 0;
  },
});

export const uninstallCommand = defineCommand({
  summary: "Remove the guard from a coding agent",
  description: "Keeps the settings, the ledger and the audit log.",
  options: { host: HOST_OPTION, format: FORMAT_OPTION },
  async run({ options, settings }) {
    const { id, displayName, loadInstaller } = getAdapter(options.host);
    const { uninstalled, notInstalled } = INSTALL_MESSAGES[settings.language];
    const wasInstalled = await (await loadInstaller()).uninstall(settings);
    printResult(options.format, { host: id, removed: wasInstalled }, [
      wasInstalled
        ? uninstalled(displayName, settings.paths.stateDirectory)
        : notInstalled(displayName),
    ]);
    return 0;
  },
});

function getAdapter(hostId: string): HostAdapter {
  return ADAPTERS.find(({ id }) => id === hostId)!;
}
