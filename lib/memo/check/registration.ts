import type { Settings } from "../../config/table.ts";
import type { MemoCliMessages } from "../../messages/memo_cli.ts";
import { getExecutablePath } from "../../platform/executables.ts";
import { readBoundedTextFile, tryOrUndefined } from "../../platform/files.ts";
import { parseJsoncObject } from "../../text/jsonc.ts";
import {
  type HookActivation,
  listRegisteredHooks,
  type MemoHostConfig,
  quoteCommandPath,
  type RegisteredHook,
} from "../hook_config.ts";
import { createDiagnostic, type DiagnosticLevel, type MemoDiagnostic } from "./diagnostic.ts";

const MAX_SETTINGS_BYTES = 1024 * 1024;
const MIN_TIMEOUT_SECONDS = 1;
const MAX_TIMEOUT_SECONDS = 600;

const ACTIVATION_LEVELS: Record<Exclude<HookActivation, "active">, DiagnosticLevel> = {
  approved: "manual",
  unverified: "manual",
  unapproved: "warning",
  rejected: "error",
  untrusted: "error",
  disabled: "error",
};

/** Checks the Memo hooks that the settings of `hosts` register for `project`. */
export function checkRegistration(
  hosts: readonly MemoHostConfig[],
  project: string,
  settings: Settings,
): MemoDiagnostic[] {
  const projectSettings = { ...settings, paths: { ...settings.paths, project } };
  const diagnostics: MemoDiagnostic[] = hosts.flatMap((host) =>
    [...new Set(host.listSettingsFiles(project, settings))].flatMap((file) =>
      checkSettingsFile(host, file, projectSettings).map((diagnostic) => ({ ...diagnostic, file }))
    )
  );
  if (diagnostics.length === 0) {
    diagnostics.push(createDiagnostic("hooks", "note", (messages) => messages.noHookRegistered));
  }
  const switchKey = settings.values["memo.enabled"] ? "hooksEnabled" : "hooksDisabled";
  return [
    ...diagnostics,
    createDiagnostic("switch", "note", (messages) => messages[switchKey]),
    createDiagnostic("approval", "manual", (messages) => messages.approvalUnknown),
  ];
}

function checkSettingsFile(
  host: MemoHostConfig,
  file: string,
  settings: Settings,
): MemoDiagnostic[] {
  // The parser's error is dropped, because it quotes the file, which may contain API keys.
  const hostSettings = tryOrUndefined(() =>
    parseJsoncObject(readBoundedTextFile(file, MAX_SETTINGS_BYTES) ?? "") ?? {}
  );
  if (hostSettings === undefined) {
    return [createDiagnostic("hooks", "warning", (messages) => messages.invalidSettings)];
  }
  return listRegisteredHooks(host, hostSettings).flatMap((hook) => {
    if (/agent-sec-hook\S* (?:--host \w+ )?memo\b/.test(hook.command)) {
      return checkOwnHook(host, hook, host.getActivation(hook, file, settings));
    }
    if (!/harness|\bmemo\b|status/i.test(hook.command)) return [];
    return createDiagnostic(
      "scripts",
      "manual",
      ({ foreignScript }) => `${hook.eventName} ${foreignScript}`,
    );
  });
}

function checkOwnHook(
  { displayName }: MemoHostConfig,
  { eventName, command, timeoutSeconds, unmatchedSources }: RegisteredHook,
  activation: HookActivation,
): MemoDiagnostic[] {
  const diagnostics: MemoDiagnostic[] = [];
  const addDiagnostic = (level: DiagnosticLevel, format: (messages: MemoCliMessages) => string) =>
    diagnostics.push(
      createDiagnostic("hooks", level, (messages) => `${eventName} ${format(messages)}`),
    );
  if (activation !== "active") {
    addDiagnostic(
      ACTIVATION_LEVELS[activation],
      ({ activations }) => activations[activation](displayName),
    );
  }
  const executablePath = getExecutablePath("agent-sec-hook");
  if (!command.includes(executablePath) && !command.includes(quoteCommandPath(executablePath))) {
    addDiagnostic("warning", (messages) => messages.otherExecutable);
  }
  if (timeoutSeconds === undefined) addDiagnostic("warning", (messages) => messages.timeoutMissing);
  else if (timeoutSeconds < MIN_TIMEOUT_SECONDS || timeoutSeconds > MAX_TIMEOUT_SECONDS) {
    addDiagnostic("error", (messages) => messages.timeoutOutOfRange(timeoutSeconds));
  }
  if (unmatchedSources.length > 0) {
    addDiagnostic("error", (messages) => messages.matcherIncomplete(unmatchedSources));
  }
  if (diagnostics.length === 0) addDiagnostic("note", (messages) => messages.hookRegistered);
  return diagnostics;
}
