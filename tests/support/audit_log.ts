import { join } from "pathe";
import { formatLogFileName } from "../../lib/audit/file_name.ts";
import {
  AUDIT_LOG_VERSION,
  type AuditRecord,
  type Observation,
  type ObservationRecord,
  type SecurityEvent,
} from "../../lib/audit/record.ts";
import { createSecurityEvent, type RecordableCheck } from "../../lib/audit/security_event.ts";
import { createScan, type Finding, type Severity } from "../../lib/core/scan.ts";
import { appendPrivateFile } from "../../lib/platform/files.ts";
import { getCliPath } from "../../scripts/build/layout.ts";
import type { ExtensionFixture } from "./contract.ts";
import type { Sandbox } from "./sandbox.ts";

export const SESSION_ID = "session-1";
export const NIL_RUN_ID = "00000000-0000-0000-0000-000000000000";

interface RecordContext {
  /** `null` is a CLI command, which has no session. */
  session?: string | null;
  run?: string;
  call?: string;
  timestamp?: string;
}

interface CheckOptions extends RecordContext, Partial<Omit<RecordableCheck, "scan">> {
  hostEvent?: string;
  tool?: string;
  findings?: Finding[];
  incomplete?: string;
}

let lastPid = 0;

export function createFinding(rule: string, severity: Severity = "deny"): Finding {
  return { rule, severity, summary: { en: `About ${rule}`, zh: rule } };
}

/** Returns a security event as a hook writes it, with a new process id. */
export function createCheckEvent(options: CheckOptions = {}): SecurityEvent {
  const { session = SESSION_ID, run = "run-1", call, hostEvent = "PreToolUse", tool } = options;
  const event = createSecurityEvent({
    category: "code_scan",
    source: "tool_input",
    action: "none",
    protectAction: "none",
    ...options,
    scan: createScan(options.findings ?? [], options.incomplete),
  }, { ids: { session: session ?? undefined, run, toolCall: call }, hostEvent, toolName: tool });
  return { ...event, timestamp: options.timestamp ?? event.timestamp, pid: ++lastPid };
}

export function createObservation(
  hook: Observation["hook"],
  metrics: Observation["metrics"],
  { session = SESSION_ID, run = "run-1", call, timestamp = new Date().toISOString() }:
    RecordContext = {},
): ObservationRecord {
  const metadata = { sessionId: session ?? undefined, runId: run, toolCallId: call };
  const kind = "observation";
  return { v: AUDIT_LOG_VERSION, kind, timestamp, hook, observedAt: timestamp, metadata, metrics };
}

/** Returns the records of one prompt. */
export function createPromptRecords(text: string, options: CheckOptions = {}): AuditRecord[] {
  const origin = { hostEvent: "UserPromptSubmit", source: "user_input" } as const;
  return [
    createCheckEvent({ category: "prompt_scan", ...origin, ...options }),
    createObservation("before_agent_run", { prompt: text }, options),
  ];
}

/** Returns the records of a shell command that is about to run. */
export function createCommandRecords(text: string, options: CheckOptions = {}): AuditRecord[] {
  const tool = options.tool ?? "run_shell_command";
  return [
    createCheckEvent({ subject: text, tool, ...options }),
    createObservation(
      "before_tool_call",
      { tool_name: tool, parameters: { command: text } },
      options,
    ),
  ];
}

/** Returns the records of a tool's result. */
export function createResultRecords(text: string, options: CheckOptions = {}): AuditRecord[] {
  return [
    createCheckEvent({
      category: "pii_scan",
      hostEvent: "PostToolUse",
      source: "tool_output",
      ...options,
    }),
    createObservation("after_tool_call", { status: "success", result: text }, options),
  ];
}

export function createReplyRecords(text: string, options: CheckOptions = {}): AuditRecord[] {
  return [
    createCheckEvent({
      category: "pii_scan",
      hostEvent: "Stop",
      source: "model_output",
      ...options,
    }),
    createObservation("after_agent_run", { response: text, success: true }, options),
  ];
}

export function getLogDirectory(sandbox: Sandbox): string {
  return join(sandbox.stateDirectory, "trail");
}

export function getLogFilePath(sandbox: Sandbox, part = 0, daysAgo = 0): string {
  const day = new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10);
  return join(getLogDirectory(sandbox), formatLogFileName(day, part));
}

/** Appends each record as a line, and each string unchanged. */
export function appendToLog(file: string, ...items: (AuditRecord | string)[]): void {
  const texts = items.map((item) => typeof item === "string" ? item : `${JSON.stringify(item)}\n`);
  appendPrivateFile(file, texts.join(""));
}

export function parseJsonLines(text: string) {
  return text.split("\n").filter((line) => line !== "").map((line) => JSON.parse(line));
}

/** Returns the event ids in the OTLP/JSON lines of `text`, in order. */
export function parseExportedIds(text: string): string[] {
  return parseJsonLines(text)
    .flatMap((data) => data.resourceLogs[0].scopeLogs[0].logRecords)
    .flatMap((record) => record.attributes)
    .filter(({ key }) => key === "log.record.uid")
    .map(({ value }) => value.stringValue);
}

/** Starts `agent-sec ARGS`, for a test that reads its output as it comes, or closes it. */
export function startCli(
  { extension, project, env }: ExtensionFixture,
  args: string[],
): Deno.ChildProcess {
  const pipes = { stdin: "null", stdout: "piped", stderr: "piped" } as const;
  const options = { args, cwd: project, clearEnv: true, env, ...pipes };
  return new Deno.Command(getCliPath(extension), options).spawn();
}
