import type { Settings } from "../../../config/table.ts";
import { createFailure, createSuccess, type Diagnostic } from "../../../core/diagnostic.ts";
import type { Host } from "../../../core/host.ts";
import { DOCTOR_MESSAGES } from "../../../messages/doctor.ts";
import { diagnoseHostCalls, diagnoseHostVersion, probeHook, runProbe } from "../../diagnostics.ts";
import { isExtensionEnabled } from "../../extension_enablement.ts";
import { HOOKED_EVENTS } from "../event_names.ts";
import { EXTENSION_NAME, findExtensionDirectory, listUnregisteredEvents } from "../installation.ts";
import { isSupportedHostVersion, MINIMUM_HOST_VERSION } from "../version.ts";
import { diagnoseOverrides } from "./overrides.ts";

const VERSION_REQUIREMENT = {
  minimum: MINIMUM_HOST_VERSION,
  isSupported: isSupportedHostVersion,
  upgradeCommand: "npm install -g @qwen-code/qwen-code",
};

/** Checks that Qwen Code, in the project of `settings`, will call a hook that responds. */
export async function diagnoseInstallation(settings: Settings, host: Host): Promise<Diagnostic[]> {
  // Inside a session, the variable names the version that runs, which may not be the one on PATH.
  const version = settings.environment.QWEN_CODE_STARTUP_VERSION || runProbe("qwen", ["--version"]);
  return [
    ...await diagnoseExtension(settings),
    diagnoseHostVersion(settings, host, await version, VERSION_REQUIREMENT),
    diagnoseHostCalls(settings, host, Object.keys(HOOKED_EVENTS)),
    ...await diagnoseOverrides(settings, host),
  ];
}

async function diagnoseExtension(settings: Settings): Promise<Diagnostic[]> {
  const { qwenHome, project } = settings.paths;
  const messages = DOCTOR_MESSAGES[settings.language];
  const directory = findExtensionDirectory(qwenHome);
  if (directory === undefined) {
    return [createFailure("installed", messages.notInstalled(qwenHome), messages.reinstall)];
  }
  const enableCommand = `qwen extensions enable --scope workspace ${EXTENSION_NAME}`;
  const unregisteredEvents = listUnregisteredEvents(directory).join(", ");
  return [
    createSuccess("installed", messages.installed(directory)),
    isExtensionEnabled(qwenHome, project)
      ? createSuccess("enabled", messages.enabled)
      : createFailure("enabled", messages.disabled, messages.runCommand(enableCommand)),
    ...unregisteredEvents === "" ? [] : [
      createFailure(
        "manifest",
        messages.unregisteredEvents(unregisteredEvents),
        messages.reinstall,
      ),
    ],
    await probeHook(`${directory}/bin/agent-sec-hook`, settings, messages.reinstall),
  ];
}
