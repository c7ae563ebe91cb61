import type { Observation } from "../audit/record.ts";
import type { AgentEvent } from "../core/event.ts";
import type { GuardContext } from "./guard.ts";
import { omitSecretSources } from "./secret_sources.ts";

/** An observation whose `rawFields` are not yet redacted. */
interface ObservedStep {
  hook: Observation["hook"];
  metrics: Record<string, unknown>;
  rawFields: Record<string, unknown>;
}

/**
 * Returns the step of the agent's run that the event stands for, if any. `redactField` returns a
 * value as it may be stored, or undefined if it cannot be redacted.
 */
export async function createObservation(
  context: GuardContext,
  redactField: (value: unknown) => Promise<unknown>,
): Promise<Observation | undefined> {
  const { event, ids, timestamp } = context;
  const step = describeStep(await omitSecretSources(context));
  if (step === undefined) return undefined;
  const { hook, metrics, rawFields } = step;
  await Promise.all(
    Object.entries(rawFields).map(async ([name, value]) => {
      if (value !== undefined) metrics[name] = await redactField(value);
    }),
  );
  const callIds = "tool" in event ? { toolCallId: ids.toolCall, callId: ids.call } : {};
  return {
    hook,
    observedAt: new Date(Date.parse(timestamp ?? "") || Date.now()).toISOString(),
    metadata: { sessionId: ids.session, runId: ids.run, ...callIds },
    metrics,
  };
}

function describeStep(event: AgentEvent): ObservedStep | undefined {
  switch (event.kind) {
    case "prompt":
      return {
        hook: "before_agent_run",
        metrics: {},
        rawFields: { prompt: event.text, user_input: event.text },
      };
    case "tool-call":
      return {
        hook: "before_tool_call",
        metrics: { tool_name: event.tool.name },
        rawFields: { parameters: event.tool.input },
      };
    case "tool-result":
      return {
        hook: "after_tool_call",
        metrics: {
          status: event.status,
          result_size_bytes: event.responseBytes,
          exit_code: event.exitCode,
          duration_ms: event.durationMs,
        },
        rawFields: { [event.status === "success" ? "result" : "error"]: event.output },
      };
    case "stop":
      return describeEndOfRun(event.reply, true, {});
    case "stop-failure":
      return describeEndOfRun(event.reply, false, {
        error: event.errorDetails ?? event.error ?? "unknown",
        stop_reason: event.error,
      });
    default:
      return undefined;
  }
}

function describeEndOfRun(
  reply: string,
  success: boolean,
  errorFields: ObservedStep["rawFields"],
): ObservedStep {
  const hasText = reply.trim() !== "";
  const includesReply = hasText || success;
  return {
    hook: "after_agent_run",
    metrics: {
      output_kind: hasText ? "text" : "empty",
      assistant_texts_count: includesReply ? Number(hasText) : undefined,
      success,
    },
    rawFields: { response: includesReply ? reply : undefined, ...errorFields },
  };
}
