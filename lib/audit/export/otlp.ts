import { VERSION } from "../../core/version.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import {
  type AuditRecord,
  getRunId,
  getSessionId,
  getToolCallId,
  listRuleIds,
  type ObservationRecord,
  type SecurityEvent,
} from "../record.ts";

/** Identifies the machine that wrote the records. */
interface Resource {
  instanceId: string;
  hostName?: string;
}

type AnyValue =
  | { stringValue: string }
  | { boolValue: boolean }
  | { intValue: string }
  | { doubleValue: number }
  | { arrayValue: { values: AnyValue[] } };

interface LogRecordFields {
  severity: keyof typeof SEVERITY_NUMBERS;
  name: string;
  body: string;
  attributes: Record<string, unknown>;
}

const SEVERITY_NUMBERS = { INFO: 9, WARN: 13, ERROR: 17 };

/** Encodes `record` as an OTLP/JSON `LogRecord`. */
export function encodeLogRecord(record: AuditRecord): string {
  const { severity, name, body, attributes } = record.kind === "security"
    ? mapSecurityEvent(record)
    : mapObservation(record);
  // 64-bit numbers are decimal strings in this encoding.
  const time = `${Date.parse(record.timestamp)}000000`;
  return escapeControlCharacters(JSON.stringify({
    timeUnixNano: time,
    observedTimeUnixNano: time,
    severityNumber: SEVERITY_NUMBERS[severity],
    severityText: severity,
    eventName: `agent_sec.${name}`,
    body: encodeAnyValue(body),
    attributes: encodeKeyValues({
      "agent_sec.kind": record.kind,
      "session.id": getSessionId(record),
      "agent_sec.run_id": getRunId(record),
      "gen_ai.tool.call.id": getToolCallId(record),
      ...attributes,
    }),
  }));
}

/** Encodes one `LogsData` message, which is also a valid body for a POST to `/v1/logs`. */
export function encodeLogsData(resource: Resource, logRecords: string[]): string {
  const attributes = encodeKeyValues({
    "service.name": "agent-sec",
    "service.version": VERSION,
    "service.instance.id": resource.instanceId,
    "host.name": resource.hostName,
  });
  const scope = JSON.stringify({ name: "agent-sec", version: VERSION });
  return `{"resourceLogs":[{"resource":${JSON.stringify({ attributes })},` +
    `"scopeLogs":[{"scope":${scope},"logRecords":[${logRecords.join(",")}]}]}]}`;
}

function mapSecurityEvent(event: SecurityEvent): LogRecordFields {
  const { request: { tool_name, ...request }, result: { findings, incomplete, facts } } =
    event.details;
  const rules = listRuleIds(event);
  const isClean = event.verdict === "pass" && event.result === "succeeded";
  return {
    severity: event.verdict === "deny" ? "ERROR" : isClean ? "INFO" : "WARN",
    name: event.category,
    body: `${event.category} ${event.verdict}${rules.length > 0 ? `: ${rules.join(", ")}` : ""}`,
    attributes: {
      "log.record.uid": event.event_id,
      "process.pid": event.pid,
      "gen_ai.tool.name": tool_name,
      ...prefixKeys("agent_sec.", {
        ...request,
        category: event.category,
        result: event.result,
        verdict: event.verdict,
        action: event.action,
        protect_action: event.protect_action,
        trace_id: event.trace_id,
        call_id: event.call_id,
        incomplete,
        ...rules.length > 0 && { rules, findings },
      }),
      ...prefixKeys("agent_sec.facts.", facts ?? {}),
    },
  };
}

function mapObservation({ hook, metadata, metrics }: ObservationRecord): LogRecordFields {
  const { tool_name, ...otherMetrics } = metrics;
  return {
    severity: "INFO",
    name: hook,
    body: hook,
    attributes: {
      "gen_ai.tool.name": tool_name,
      "agent_sec.call_id": metadata.callId,
      ...prefixKeys("agent_sec.metrics.", otherMetrics),
    },
  };
}

function prefixKeys(prefix: string, values: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [prefix + key, value]));
}

function encodeKeyValues(values: Record<string, unknown>): { key: string; value: AnyValue }[] {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([key, value]) => ({ key: key.toWellFormed(), value: encodeAnyValue(value) }));
}

/** Encodes nested data as JSON text, so that a backend does not index each key of a tool call. */
function encodeAnyValue(value: unknown): AnyValue {
  // Protobuf strings are UTF-8, which cannot encode a lone surrogate.
  if (typeof value === "string") return { stringValue: value.toWellFormed() };
  if (typeof value === "boolean") return { boolValue: value };
  if (Number.isSafeInteger(value)) return { intValue: String(value) };
  if (typeof value === "number" && Number.isFinite(value)) return { doubleValue: value };
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) {
    return { arrayValue: { values: value.map(encodeAnyValue) } };
  }
  return { stringValue: JSON.stringify(value) };
}
