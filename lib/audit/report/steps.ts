import { isObject } from "../../core/json.ts";
import { flattenJson } from "../../text/flatten_json.ts";
import { truncateText } from "../../text/truncate.ts";
import {
  type AuditRecord,
  getRunId,
  getToolCallId,
  type ObservationRecord,
  type SecurityEvent,
} from "../record.ts";
import { getEventKind, type RecordedEventKind } from "./event_kind.ts";

const MAX_TEXT_LENGTH = 600;

/** A prompt, a tool call with its result, a reply, or another agent event. */
export interface Step {
  kind: "prompt" | "tool" | "reply" | "other";
  timestamp: string;
  run?: string;
  tool?: string;
  /** The prompt, the tool's parameters or the reply. */
  text?: string;
  /** The tool's result, or the error of a failed call or reply. */
  output?: string;
  /** The file that a file tool's call is about. */
  path?: string;
  /** Whether a tool call ran. Undefined while it has no result and its turn has not ended. */
  ran?: boolean;
  /** True if a guard that records tool results saw the call, so that a missing result has meaning. */
  expectsResult: boolean;
  failed: boolean;
  /** The categories of the checks that were complete and found nothing. */
  passed: SecurityEvent["category"][];
  /** All other checks. */
  checks: SecurityEvent[];
}

const STEP_KINDS: Record<RecordedEventKind | ObservationRecord["hook"], Step["kind"]> = {
  "prompt": "prompt",
  "expansion": "prompt",
  "before_agent_run": "prompt",
  "tool-call": "tool",
  "tool-result": "tool",
  "tool-failure": "tool",
  "tool-batch": "tool",
  "before_tool_call": "tool",
  "after_tool_call": "tool",
  "stop": "reply",
  "subagent-stop": "other",
  "stop-failure": "reply",
  "after_agent_run": "reply",
};

/** A step that later records may still belong to. */
interface OpenStep {
  step: Step;
  /** The request id, or else the process id, of each record signature in the step. */
  writers: Map<string, string | number | undefined>;
}

/** Groups the `records` of one session, oldest first, into steps. */
export function groupSteps(records: Iterable<AuditRecord>): Step[] {
  const steps: Step[] = [];
  const openCalls = new Map<string | undefined, OpenStep>();
  let latestStep: OpenStep | undefined;
  for (const record of records) {
    const eventKind = record.kind === "security" ? getEventKind(record) : record.hook;
    const kind = eventKind === undefined ? "other" : STEP_KINDS[eventKind];
    let openStep = kind === "tool" ? openCalls.get(getToolCallId(record)) : latestStep;
    if (openStep?.step.kind !== kind || startsNewStep(record, openStep)) {
      const { timestamp } = record;
      const step = { kind, timestamp, expectsResult: false, failed: false, passed: [], checks: [] };
      openStep = latestStep = { step, writers: new Map() };
      steps.push(step);
      if (kind === "tool") openCalls.set(getToolCallId(record), openStep);
    }
    openStep.writers.set(
      getRecordSignature(record),
      getWriterId(record),
    );
    openStep.step.run ??= getRunId(record);
    if (record.kind === "security") addCheck(openStep.step, record);
    else addObservation(openStep.step, record);
  }
  markCallsWithoutResult(steps);
  return steps;
}

/** A call without a result did not run if it was blocked, or once a prompt or reply follows it. */
function markCallsWithoutResult(steps: Step[]): void {
  const lastTurnEndIndex = steps.findLastIndex(({ kind }) => kind === "prompt" || kind === "reply");
  for (const [index, step] of steps.entries()) {
    if (step.kind !== "tool") continue;
    const isBlocked = step.checks.some((check) =>
      check.action === "block" && getEventKind(check) === "tool-call"
    );
    if (isBlocked || (step.expectsResult && index < lastTurnEndIndex)) step.ran ??= false;
  }
}

function getWriterId(record: AuditRecord): string | number | undefined {
  return record.kind === "security" ? record.details.request.request_id ?? record.pid : undefined;
}

function getRecordSignature(record: AuditRecord): string {
  if (record.kind === "observation") return record.hook;
  const { host_event, source } = record.details.request;
  return `${host_event} ${record.category} ${source}`;
}

/** Returns true if `record` repeats a stage of the step. Ids may be missing or reused. */
function startsNewStep(record: AuditRecord, { step, writers }: OpenStep): boolean {
  const run = getRunId(record);
  if (run !== undefined && run !== (step.run ?? run)) return true;
  const signature = getRecordSignature(record);
  if (record.kind === "observation") return writers.has(signature);
  const isRepeated = writers.has(signature) && writers.get(signature) !== getWriterId(record);
  return isRepeated || (step.ran === true && getEventKind(record) === "tool-call");
}

function addCheck(step: Step, check: SecurityEvent): void {
  const eventKind = getEventKind(check);
  step.tool ??= check.details.request.tool_name;
  step.path ??= check.details.request.path;
  step.expectsResult ||= check.category === "pii_scan";
  step.failed ||= eventKind === "tool-failure" || eventKind === "stop-failure";
  if (eventKind === "tool-batch") {
    // The batch event checks the failed call's output again, and has the action that was taken.
    step.checks = step.checks.filter((earlier) =>
      getEventKind(earlier) !== "tool-failure" || earlier.category !== check.category
    );
  }
  const isClean = check.result === "succeeded" && check.details.result.findings.length === 0 &&
    check.action === "none" && check.protect_action === "none";
  // A batch event repeats refused calls too, but has a clean check only for a call that succeeded.
  const isResult = eventKind === "tool-batch"
    ? isClean
    : eventKind === "tool-result" || eventKind === "tool-failure";
  if (isResult) step.ran = true;
  if (isClean) step.passed.push(check.category);
  else step.checks.push(check);
}

function addObservation(step: Step, { hook, metrics }: ObservationRecord): void {
  const { tool_name, prompt, parameters, response, result, error } = metrics;
  if (typeof tool_name === "string") step.tool = tool_name;
  step.text ??= createExcerpt(prompt ?? getMainParameter(parameters) ?? response);
  step.output ??= createExcerpt(result ?? error);
  step.expectsResult = true;
  if (hook === "after_tool_call") step.ran = true;
  step.failed ||= error !== undefined;
}

/** Returns the command or the only value in `parameters`, or else all of `parameters`. */
function getMainParameter(parameters: unknown): unknown {
  if (!isObject(parameters)) return parameters;
  const values = Object.values(parameters);
  return parameters.command ?? (values.length === 1 ? values[0] : parameters);
}

function createExcerpt(value: unknown): string | undefined {
  return truncateText(flattenJson(value).trim(), MAX_TEXT_LENGTH) || undefined;
}
