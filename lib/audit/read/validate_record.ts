import { ACTIONS } from "../../core/action.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import {
  AUDIT_LOG_VERSION,
  type AuditRecord,
  CATEGORIES,
  OBSERVED_HOOKS,
  VERDICTS,
} from "../record.ts";

// Readers validate millions of records, and a valibot schema takes as long as JSON.parse itself.

/** Above the depth of any record that we write, and low enough for recursive code. */
const MAX_DEPTH = 32;
const TIMESTAMP =
  /^[2-9]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

const isString = (value: unknown): value is string => typeof value === "string";
const isOptionalString = (value: unknown): boolean => value === undefined || isString(value);
const isNullableString = (value: unknown): boolean => value === null || isString(value);
const isOneOf = (value: unknown, choices: readonly unknown[]): boolean => choices.includes(value);

/** Returns true if `value` is a record of the current version. Unknown fields are allowed. */
export function isAuditRecord(value: unknown): value is AuditRecord {
  return isObject(value) && value.v === AUDIT_LOG_VERSION && isString(value.timestamp) &&
    TIMESTAMP.test(value.timestamp) && (isSecurityEvent(value) || isObservation(value)) &&
    isWithinDepth(value, MAX_DEPTH);
}

function isSecurityEvent(event: JsonObject): boolean {
  return event.kind === "security" &&
    isOneOf(event.event_type, CATEGORIES) && isOneOf(event.category, CATEGORIES) &&
    (event.result === "succeeded" || event.result === "failed") &&
    isOneOf(event.verdict, VERDICTS) &&
    isOneOf(event.action, ACTIONS) && isOneOf(event.protect_action, ACTIONS) &&
    isString(event.event_id) && isString(event.trace_id) && Number.isSafeInteger(event.pid) &&
    [event.session_id, event.run_id, event.call_id, event.tool_call_id].every(isNullableString) &&
    isObject(event.details) && isRequest(event.details.request) && isResult(event.details.result);
}

function isRequest(request: unknown): boolean {
  if (!isObject(request)) return false;
  const { source, request_id, event_kind, host_event, tool_name, mode, subject, project, path } =
    request;
  return isString(source) &&
    [request_id, event_kind, host_event, tool_name, mode, subject, project, path].every(
      isOptionalString,
    );
}

function isResult(result: unknown): boolean {
  if (!isObject(result)) return false;
  const { findings, incomplete, facts } = result;
  return Array.isArray(findings) && findings.every(isFinding) && isOptionalString(incomplete) &&
    (facts === undefined || (isObject(facts) && Object.values(facts).every(isString)));
}

function isFinding(finding: unknown): boolean {
  if (!isObject(finding)) return false;
  const { rule, severity, summary, evidence_redacted, excerpt, exception, count } = finding;
  return isString(rule) && (severity === "warn" || severity === "deny") && isString(summary) &&
    [evidence_redacted, excerpt, exception].every(isOptionalString) &&
    (count === undefined || Number.isSafeInteger(count));
}

function isObservation({ kind, hook, observedAt, metadata, metrics }: JsonObject): boolean {
  return kind === "observation" && isOneOf(hook, OBSERVED_HOOKS) && isString(observedAt) &&
    isObject(metrics) && isObject(metadata) && isString(metadata.runId) &&
    [metadata.sessionId, metadata.toolCallId, metadata.callId].every(isOptionalString);
}

function isWithinDepth(value: object, maxDepth: number): boolean {
  for (const key in value) {
    const child = (value as JsonObject)[key];
    if (typeof child !== "object" || child === null) continue;
    if (maxDepth <= 1 || !isWithinDepth(child, maxDepth - 1)) return false;
  }
  return true;
}
