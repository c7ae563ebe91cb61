import type { Settings } from "../config/table.ts";
import { createFailure, type Diagnostic } from "../core/diagnostic.ts";
import { getErrorMessage } from "../core/errors.ts";
import type { HostAdapter } from "../hosts/adapter.ts";
import { PLUGIN_ADAPTERS } from "../hosts/registry.ts";
import { DOCTOR_MESSAGES } from "../messages/doctor.ts";
import { printLine } from "../platform/stdio.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";
import { diagnoseCliEngine } from "./doctor/agent_sec_cli.ts";
import { diagnoseStorage, diagnoseUncheckedEvents } from "./doctor/audit_log.ts";
import { diagnoseServer } from "./doctor/server.ts";
import { diagnosePolicy } from "./doctor/policy.ts";
import { diagnoseSettings } from "./doctor/settings.ts";
import { defineCommand } from "./framework/command.ts";
import { FORMAT_OR_OUTPUT_OPTION } from "./framework/format.ts";

type Check = (settings: Settings, host: HostAdapter) => Diagnostic[] | Promise<Diagnostic[]>;

const CHECKS: Record<string, Check> = {
  storage: diagnoseStorage,
  activity: diagnoseUncheckedEvents,
  settings: diagnoseSettings,
  policy: diagnosePolicy,
  cli: diagnoseCliEngine,
  server: diagnoseServer,
};

const STATUS_LABELS = { ok: "ok  ", note: "note", fail: "FAIL" };

export const doctorCommand = defineCommand({
  summary: "Check that the guard is installed and on",
  description: "Checks the installation for the current directory, and gives a fix for each " +
    "failure. Exits 1 if there is one.",
  options: { format: FORMAT_OR_OUTPUT_OPTION },
  reportsSettingsProblems: true,

  async run({ options, settings, host }) {
    const installations = await diagnoseInstallations(settings, host);
    // The settings are those that the first host with agent-sec would give its hooks.
    const results = Object.entries(CHECKS)
      .map(([name, check]) => runCheck(name, check, settings, installations[0].host));
    const checks = [
      ...installations.flatMap(({ diagnostics }) => diagnostics),
      ...(await Promise.all(results)).flat(),
    ];
    const isHealthy = checks.every(({ status }) => status !== "fail");
    printLine(
      options.format === "json"
        ? JSON.stringify({ ok: isHealthy, checks }, null, 2)
        : checks.map((diagnostic) => formatDiagnostic(diagnostic, settings)).join("\n"),
    );
    return isHealthy ? 0 : 1;
  },
});

/** Checks every host that has agent-sec. If none has, `defaultHost` reports that it is missing. */
async function diagnoseInstallations(
  settings: Settings,
  defaultHost: HostAdapter,
): Promise<{ host: HostAdapter; diagnostics: Diagnostic[] }[]> {
  const check: Check = (_, host) => host.diagnoseInstallation?.(settings) ?? [];
  const [defaultResult, ...pluginResults] = await Promise.all(
    [defaultHost, ...PLUGIN_ADAPTERS].map(async (host) => (
      { host, diagnostics: await runCheck("installation", check, settings, host) }
    )),
  );
  const isMissing = defaultResult.diagnostics
    .some(({ check, status }) => check === "installed" && status === "fail");
  const others = pluginResults.filter(({ diagnostics }) => diagnostics.length > 0);
  return isMissing && others.length > 0 ? others : [defaultResult, ...others];
}

/** Runs the check `name`. An exception becomes a failure, so that the other checks still report. */
async function runCheck(
  name: string,
  check: Check,
  settings: Settings,
  host: HostAdapter,
): Promise<Diagnostic[]> {
  try {
    return await check(settings, host);
  } catch (error) {
    const { checkFailed, checkFailedFix } = DOCTOR_MESSAGES[settings.language];
    return [createFailure(name, checkFailed(name, getErrorMessage(error)), checkFailedFix)];
  }
}

function formatDiagnostic({ status, text, fix }: Diagnostic, { language }: Settings): string {
  const lines = [...text.split("\n"), ...fix ? [DOCTOR_MESSAGES[language].fixLabel + fix] : []];
  return `${STATUS_LABELS[status]}  ${lines.map(escapeControlCharacters).join("\n      ")}`;
}
