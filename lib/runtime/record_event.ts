import { appendAuditRecords } from "../audit/append.ts";
import { AUDIT_LOG_VERSION, type AuditRecord } from "../audit/record.ts";
import { createSecurityEvent, type EventOrigin } from "../audit/security_event.ts";
import type { CheckResult } from "../core/check.ts";
import { getErrorMessage } from "../core/errors.ts";
import type { AgentEvent } from "../core/event.ts";
import type { GuardContext } from "../guards/guard.ts";
import { createObservation } from "../guards/observation.ts";
import { createExcerpts } from "./excerpts.ts";

/** Writes one event's records to the audit log. Returns the cause if that fails. */
export async function recordEvent(
  context: GuardContext,
  checks: CheckResult[],
  includesObservation: boolean,
): Promise<string | undefined> {
  // A failure to record must not cost the event its decision.
  const records = await createRecords(context, checks, includesObservation).catch(() => undefined);
  // The error's message may quote the text being redacted.
  if (records === undefined) return "the record could not be redacted";
  try {
    await appendAuditRecords(context.settings, records);
    return undefined;
  } catch (error) {
    return getErrorMessage(error);
  }
}

async function createRecords(
  context: GuardContext,
  checks: CheckResult[],
  includesObservation: boolean,
): Promise<AuditRecord[]> {
  const { event, ids, host, hostEventName, redactor } = context;
  const project = checks.length > 0
    ? await redactor.formatLabel(context.projectDirectory)
    : undefined;
  const toolName = "tool" in event ? event.tool.name : undefined;
  const requestId = crypto.randomUUID().slice(0, 8);
  const records: AuditRecord[] = await Promise.all(
    checks.map(async (check) =>
      createSecurityEvent({ ...check, subject: await redactor.redactStoredLabel(check.subject) }, {
        ids: { ...ids, toolCall: check.toolCall?.id ?? ids.toolCall },
        host: host.id,
        hostEvent: hostEventName,
        eventKind: getRecordedEventKind(event),
        requestId,
        project,
        ...check.scan.findings.length > 0 && await describeMatches(check, context),
        toolName: check.toolCall?.name ?? toolName,
      })
    ),
  );
  const observation = includesObservation &&
    await createObservation(context, (value) => redactor.redactExcerpt(value));
  if (observation) {
    const timestamp = new Date().toISOString();
    records.push({
      v: AUDIT_LOG_VERSION,
      kind: "observation",
      timestamp,
      host: host.id,
      ...observation,
    });
  }
  return records;
}

/** Returns where the findings of `check` are. Excerpts are stored only with observations. */
async function describeMatches(
  check: CheckResult,
  context: GuardContext,
): Promise<Pick<EventOrigin, "path" | "excerpts">> {
  const { event, settings } = context;
  const paths = check.toolCall !== undefined
    ? []
    : event.kind === "prompt" && check.source === "attached_file"
    ? event.attachedPaths
    : "tool" in event
    ? event.tool.operations.flatMap((operation) => "path" in operation ? operation.path : [])
    : [];
  const path = paths.length === 1 ? await redactPath(paths[0], context) : undefined;
  if (!settings.values["observability.enabled"]) return { path };
  // A failure here must not lose the record or the decision.
  return { path, excerpts: await createExcerpts(check, context).catch(() => undefined) };
}

/** The user chose the project's own path, so only the part below it is redacted at maximum recall. */
async function redactPath(
  path: string,
  { redactor, projectDirectory }: GuardContext,
): Promise<string | undefined> {
  const prefix = path.startsWith(`${projectDirectory}/`) ? `${projectDirectory}/` : "";
  const rest = await redactor.redactStoredLabel(
    await redactor.formatLabel(path.slice(prefix.length)),
  );
  return rest && (await redactor.formatLabel(prefix) ?? "") + rest;
}

/** The audit log tells a failed and a repeated result from the others. */
function getRecordedEventKind(event: AgentEvent): string | undefined {
  if (event.kind === "unreadable") return undefined;
  if (event.kind !== "tool-result") return event.kind;
  if (event.delivery === "repeat") return "tool-batch";
  return event.status === "success" ? "tool-result" : "tool-failure";
}
