import type { CheckResult } from "../core/check.ts";
import { type Finding, getIncompleteReason, getVerdict } from "../core/scan.ts";
import { getProcessId } from "../platform/process_id.ts";
import { AUDIT_LOG_VERSION, type RecordedFinding, type SecurityEvent } from "./record.ts";

/** The agent event that a check ran on. A CLI command has at most `ids`. */
export interface EventOrigin {
  ids?: { session?: string; run?: string; toolCall?: string; call?: string; trace?: string };
  requestId?: string;
  eventKind?: string;
  host?: string;
  hostEvent?: string;
  toolName?: string;
  /** The working directory. Like `path` and `excerpts`, it is already redacted. */
  project?: string;
  /** The file that the findings are in or about. */
  path?: string;
  /** The text around the first match of each rule, by rule id. */
  excerpts?: ReadonlyMap<string, string>;
}

export type RecordableCheck = Omit<CheckResult, "category"> & {
  category: SecurityEvent["category"];
};

export function createSecurityEvent(
  check: RecordableCheck,
  origin: EventOrigin = {},
): SecurityEvent {
  const { scan, category } = check;
  const { ids = {} } = origin;
  const incomplete = getIncompleteReason(scan);
  const id = crypto.randomUUID();
  return {
    v: AUDIT_LOG_VERSION,
    kind: "security",
    timestamp: new Date().toISOString(),
    event_id: id,
    event_type: category,
    category,
    result: incomplete === undefined ? "succeeded" : "failed",
    verdict: incomplete !== undefined && scan.findings.length === 0
      ? "unchecked"
      : getVerdict(scan.findings),
    action: check.action,
    protect_action: check.protectAction,
    host: origin.host,
    trace_id: ids.trace ?? id,
    session_id: ids.session ?? null,
    run_id: ids.run ?? null,
    call_id: ids.call ?? null,
    tool_call_id: ids.toolCall ?? null,
    pid: getProcessId(),
    details: {
      request: {
        source: check.source,
        request_id: origin.requestId,
        event_kind: origin.eventKind,
        host_event: origin.hostEvent,
        tool_name: origin.toolName,
        mode: check.mode,
        subject: check.subject,
        project: origin.project,
        path: origin.path,
      },
      result: {
        findings: groupFindingsByRule(
          [...scan.findings, ...check.suppressedFindings ?? []],
          origin,
        ),
        incomplete,
        facts: check.metadata,
      },
    },
  };
}

/** Merges findings with the same rule and exception, which bounds the size of a record. */
function groupFindingsByRule(
  findings: (Finding & { exception?: string })[],
  { excerpts }: EventOrigin,
): RecordedFinding[] {
  const recorded = new Map<string, RecordedFinding>();
  for (const { rule, severity, summary, evidence, exception } of findings) {
    const key = `${rule} ${exception}`;
    const existing = recorded.get(key);
    if (existing) existing.count = (existing.count ?? 1) + 1;
    else {
      const finding = {
        rule,
        severity,
        summary: summary.en,
        evidence_redacted: evidence,
        excerpt: exception === undefined ? excerpts?.get(rule) : undefined,
        exception,
      };
      recorded.set(key, finding);
    }
  }
  return [...recorded.values()];
}
