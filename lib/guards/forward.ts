import { bytesToHex } from "@noble/hashes/utils.js";
import { appendAuditRecords } from "../audit/append.ts";
import { createSecurityEvent } from "../audit/security_event.ts";
import { createCheckResult } from "../core/check.ts";
import { createScan, getIncompleteReason } from "../core/scan.ts";
import type { CliClient } from "../engines/cli/client.ts";
import { createCliEngine } from "../engines/cli/mod.ts";
import { NOTICES } from "../session/lists.ts";
import { flattenJson } from "../text/flatten_json.ts";
import type { GuardContext } from "./guard.ts";
import { createObservation } from "./observation.ts";

const HASHED_FIELDS = ["prompt", "parameters", "result", "error"];

/**
 * Sends the event's observation to agent-sec-cli, redacted by the built-in scanner and then by its
 * own. Failures go to the audit log and the next Stop: the host passes this hook's output to the
 * model, so it prints nothing.
 */
export async function forwardObservation(cli: CliClient, context: GuardContext): Promise<void> {
  const { event, settings, session } = context;
  const failures = await sendObservation(cli, context).catch((error) => // Only the error's name: its message may quote the text being redacted.
  [`record not sent to agent-sec-cli: ${error instanceof Error ? error.name : "error"}`]);
  session.appendItems(NOTICES, failures.map((text) => ({ kind: "warning" as const, text })));
  const origin = {
    ids: context.ids,
    hostEvent: context.hostEventName,
    toolName: "tool" in event ? event.tool.name : undefined,
  };
  const records = failures.map((failure) =>
    createSecurityEvent(
      createCheckResult("hook_input", "observability", createScan([], failure)),
      origin,
    )
  );
  // The synchronous hook writes to the same audit log, and reports when that fails.
  if (records.length > 0) await appendAuditRecords(settings, records).catch(() => {});
}

/** Returns a message for each reason why the record, or a field of it, was not sent. */
async function sendObservation(cli: CliClient, context: GuardContext): Promise<string[]> {
  const { event, settings } = context;
  const fieldFailures = new Set<string>();
  // A prompt is stored under two names, and is scanned once.
  const redactions = new Map<unknown, Promise<RedactedField>>();
  const observation = await createObservation(context, async (value) => {
    if (!redactions.has(value)) redactions.set(value, redactField(value, cli, context));
    const field = await redactions.get(value)!;
    if ("value" in field) return field.value;
    fieldFailures.add(`text not sent to agent-sec-cli: ${field.failure}`);
  });
  if (observation === undefined) return [];
  if (
    context.ids.session === undefined || ("tool" in event && context.ids.toolCall === undefined)
  ) {
    return ["record not sent to agent-sec-cli: the event has no session id or tool call id"];
  }

  const { hook, metrics } = observation;
  const hashed = HASHED_FIELDS.map((name) => metrics[name]).find((value) => value !== undefined);
  // The hash is of the redacted text, because a hash of a short secret can be brute-forced.
  if (hook !== "after_agent_run" && hashed !== undefined) {
    const digest = await crypto.subtle.digest(
      "SHA-256",
      new TextEncoder().encode(flattenJson(hashed)),
    );
    metrics.pii_scan_input_sha256 = bytesToHex(new Uint8Array(digest));
  }
  // agent-sec-cli rejects a record that has no metric.
  if (Object.values(metrics).every((value) => value === undefined)) return [...fieldFailures];
  const outcome = await cli.run(["observability", "record", "--format", "json", "--stdin"], {
    input: JSON.stringify(observation),
    timeoutSeconds: settings.values["observability.timeout"],
  });
  return "failure" in outcome
    ? [`record not sent to agent-sec-cli: ${outcome.failure}`]
    : [...fieldFailures];
}

type RedactedField = { value: unknown } | { failure: string };

/** Redacts `value` with both engines, and clips it only then: a clipped secret matches no rule. */
async function redactField(
  value: unknown,
  cli: CliClient,
  { settings, redactor }: GuardContext,
): Promise<RedactedField> {
  const unclipped = await redactor.redactValue(value);
  if (unclipped === undefined) return { failure: "the built-in scan was incomplete" };
  if (flattenJson(unclipped).trim() === "") return { value: await redactor.redactExcerpt(value) };

  const scan = await createCliEngine(cli, settings, redactor).scanSensitive(
    unclipped,
    "observability",
  );
  const failure = getIncompleteReason(scan);
  if (failure !== undefined) return { failure };
  const redacted = await redactor.redactExcerpt(value);
  const redactedText = flattenJson(redacted);
  // A match that spans a key and its value occurs in no single string, so it is not replaced.
  const isReplaced = scan.findings.map(scan.getValue).every((match) =>
    match !== undefined && !redactedText.includes(match)
  );
  return isReplaced ? { value: redacted } : { failure: "a reported value could not be located" };
}
