import type { Settings } from "../config/table.ts";
import { createFailure, createNote, createSuccess, type Diagnostic } from "../core/diagnostic.ts";
import type { Host } from "../core/host.ts";
import { parseJsonObject } from "../core/json.ts";
import { DOCTOR_MESSAGES } from "../messages/doctor.ts";
import { runSubprocess } from "../platform/subprocess.ts";
import { getLastHostCall } from "../session/host_calls.ts";
import { formatTable } from "../text/table.ts";
import { PROBE_EVENT } from "./payload.ts";

// Checks for `diagnoseInstallation` that apply to every host.

const PROBE_TIMEOUT_MS = 10_000;

/** Runs `program`, and returns its stdout, or "" if it fails. */
export async function runProbe(program: string, args: string[], input = ""): Promise<string> {
  // `--allow-run` lists programs by name, and `program` is not known at compile time.
  const [shell, ...shellArgs] = Deno.build.os === "windows"
    ? ["cmd", "/c", program, ...args]
    : ["sh", "-c", 'exec "$0" "$@"', program, ...args];
  const result = await runSubprocess(shell, shellArgs, { input, timeoutMs: PROBE_TIMEOUT_MS });
  return "stdout" in result ? result.stdout : "";
}

export interface VersionRequirement {
  minimum: string;
  isSupported(version: string): boolean;
  upgradeCommand: string;
}

/** Checks the first version number in `output` against `requirement`. */
export function diagnoseHostVersion(
  { language }: Settings,
  { displayName }: Host,
  output: string,
  { minimum, isSupported, upgradeCommand }: VersionRequirement,
): Diagnostic {
  const messages = DOCTOR_MESSAGES[language];
  const [version] = output.match(/\d+\.\d+\.\d+/) ?? [];
  if (version === undefined) {
    return createNote("version", messages.unknownVersion(displayName, minimum));
  }
  if (isSupported(version)) {
    return createSuccess("version", messages.supportedVersion(displayName, version));
  }
  const text = messages.outdatedVersion(displayName, version, minimum);
  return createFailure("version", text, messages.runCommand(upgradeCommand));
}

/** Reports when the host last called the hook for each of `eventNames`. */
export function diagnoseHostCalls(
  { paths, language }: Settings,
  { id, displayName }: Host,
  eventNames: readonly string[],
): Diagnostic {
  const { neverCalled, neverCalledFix, lastCalls, never } = DOCTOR_MESSAGES[language];
  const times = eventNames.map((name) => getLastHostCall(paths, id, name));
  if (times.every((time) => time === undefined)) {
    return createNote("calls", neverCalled(displayName), neverCalledFix(displayName));
  }
  const rows = eventNames.map((name, index) => [name, times[index]?.toISOString() ?? never]);
  return createSuccess("calls", [lastCalls(displayName), ...formatTable(rows)].join("\n"));
}

/** Checks that the program at `path` responds to a probe. `fix` is the advice if it does not. */
export async function probeHook(
  path: string,
  { language }: Settings,
  fix: string,
): Promise<Diagnostic> {
  const messages = DOCTOR_MESSAGES[language];
  const stdout = await runProbe(path, [], JSON.stringify({ hook_event_name: PROBE_EVENT }));
  const response = parseJsonObject(stdout)?.systemMessage;
  return typeof response === "string" && /^agent-sec \d/.test(response)
    ? createSuccess("hook", messages.hookResponds(response))
    : createFailure("hook", messages.hookUnresponsive(path), fix);
}
