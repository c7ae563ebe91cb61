import { loadSettings } from "../../config/load.ts";
import type { Settings } from "../../config/table.ts";
import {
  createFailure,
  createNote,
  createSuccess,
  type Diagnostic,
} from "../../core/diagnostic.ts";
import { listSettingsProblems } from "../../runtime/settings_problems.ts";
import type { HostAdapter } from "../../hosts/adapter.ts";
import { PLUGIN_ADAPTERS } from "../../hosts/registry.ts";
import { DOCTOR_MESSAGES } from "../../messages/doctor.ts";
import { getCliCommand } from "../../platform/executables.ts";

const SCANNERS = ["promptScanner", "piiChecker", "codeScanner"] as const;
const GUARDS = [...SCANNERS, "skillLedger"] as const;

/** Reports the modes and problems of the settings that a hook of `host` gets in this project. */
export async function diagnoseSettings(
  cliSettings: Settings,
  host: HostAdapter,
): Promise<Diagnostic[]> {
  const { paths, language } = cliSettings;
  const { correctOrRemove, rejectedOverride } = DOCTOR_MESSAGES[language];
  const environment = await host.getHookEnvironment?.(cliSettings) ?? cliSettings.environment;
  const settings = await loadSettings({
    projectDirectory: paths.project,
    environment,
    isEnvironmentUntrusted: PLUGIN_ADAPTERS.some(({ id }) => id === host.id),
    host,
  });
  return [
    diagnoseModes({ ...settings, language }),
    ...(await listSettingsProblems(settings)).map((problem) =>
      createFailure("settings", problem[language], correctOrRemove)
    ),
    ...settings.rejectedOverrides.map(({ key, source, value }) =>
      createNote("project", rejectedOverride(source, key, value))
    ),
  ];
}

function diagnoseModes({ values, language }: Settings): Diagnostic {
  const messages = DOCTOR_MESSAGES[language];
  const text = messages.modes([
    ...GUARDS.map((guard) =>
      `${guard} ${values[`${guard}.enabled`] ? values[`${guard}.mode`] : "off"}`
    ),
    `observability ${values["observability.enabled"] ? "on" : "off"}`,
    `engine ${values.engine}`,
    `onIncomplete ${values.onIncomplete}`,
  ].join(", "));
  if (GUARDS.every((guard) => !values[`${guard}.enabled`])) {
    return createFailure("modes", text, messages.allGuardsOff);
  }
  if (SCANNERS.every((scanner) => values[`${scanner}.mode`] === "observe")) {
    const command = `${getCliCommand()} config set profile protect`;
    return createNote("modes", text, messages.onlyObserving(command));
  }
  return createSuccess("modes", text);
}
