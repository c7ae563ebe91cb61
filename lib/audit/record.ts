import type { Action } from "../core/action.ts";
import type { TextSource } from "../core/check.ts";
import type { Severity } from "../core/scan.ts";

export const AUDIT_LOG_VERSION = 1;

export const SCANNERS = ["prompt_scan", "pii_scan", "code_scan", "skill_ledger"] as const;
export const CATEGORIES = [...SCANNERS, "hook_input", "exception", "config", "checkpoint"] as const;

/** `unchecked` is an incomplete check without findings. It is never recorded as `pass`. */
export const VERDICTS = ["pass", "warn", "deny", "unchecked"] as const;

export const OBSERVED_HOOKS = [
  "before_agent_run",
  "before_tool_call",
  "after_tool_call",
  "after_agent_run",
] as const;

export interface RecordedFinding {
  rule: string;
  severity: Severity;
  /** In English. */
  summary: string;
  evidence_redacted?: string;
  /** The redacted text around the first match. */
  excerpt?: string;
  /** The number of matches, if above 1. */
  count?: number;
  /** The id of the exception that suppressed the finding. */
  exception?: string;
}

/** One check or one configuration change. The field names follow agent-sec-cli's events. */
export interface SecurityEvent {
  v: typeof AUDIT_LOG_VERSION;
  kind: "security";
  timestamp: string;
  event_id: string;
  event_type: (typeof CATEGORIES)[number];
  category: SecurityEvent["event_type"];
  /** `failed` means that the check was incomplete; `details.result.incomplete` says why. */
  result: "succeeded" | "failed";
  verdict: (typeof VERDICTS)[number];
  action: Action;
  protect_action: Action;
  /** The id of the host. Absent from a command's record, and from those of 0.1.0. */
  host?: string;
  trace_id: string;
  session_id: string | null;
  run_id: string | null;
  call_id: string | null;
  tool_call_id: string | null;
  pid: number;
  details: {
    request: {
      source: TextSource;
      /** Shared by the records of one hook request. */
      request_id?: string;
      /** The host-neutral kind of the agent event. `host_event` is the host's name for it. */
      event_kind?: string;
      host_event?: string;
      tool_name?: string;
      mode?: string;
      subject?: string;
      /** The agent's working directory. */
      project?: string;
      /** The file that the findings are in or about. */
      path?: string;
    };
    result: { findings: RecordedFinding[]; incomplete?: string; facts?: Record<string, string> };
  };
}

/** One step of the agent's run, in the shape that `agent-sec-cli observability record` takes. */
export interface Observation {
  hook: (typeof OBSERVED_HOOKS)[number];
  observedAt: string;
  /** An id that the host did not send is omitted. */
  metadata: { sessionId?: string; runId: string; toolCallId?: string; callId?: string };
  metrics: Record<string, unknown>;
}

export interface ObservationRecord extends Observation {
  v: typeof AUDIT_LOG_VERSION;
  kind: "observation";
  timestamp: string;
  host?: string;
}

export type AuditRecord = SecurityEvent | ObservationRecord;

export function getSessionId(record: AuditRecord): string | undefined {
  return record.kind === "security" ? record.session_id ?? undefined : record.metadata.sessionId;
}

/** Returns the id of the turn of `record`, or undefined if it is missing or all zeros. */
export function getRunId(record: AuditRecord): string | undefined {
  const run = record.kind === "security" ? record.run_id : record.metadata.runId;
  return run === null || /^[0-]*$/.test(run) ? undefined : run;
}

export function getToolCallId(record: AuditRecord): string | undefined {
  return record.kind === "security" ? record.tool_call_id ?? undefined : record.metadata.toolCallId;
}

export function listRuleIds(event: SecurityEvent): string[] {
  return event.details.result.findings.map((finding) => finding.rule);
}
