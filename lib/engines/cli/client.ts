import type { Settings } from "../../config/table.ts";
import { type JsonObject, parseJsonObject } from "../../core/json.ts";
import { runSubprocess, type SubprocessResult } from "../../platform/subprocess.ts";
import { CLI_PROGRAM } from "./programs.ts";

/** agent-sec-cli links a record to the security events with its session, run and tool call ids. */
type TraceIds = Partial<Record<"trace" | "session" | "run" | "call" | "toolCall", string>>;

export interface CliClientOptions {
  /** The `agent_name` of the trace context. */
  agentName?: string;
  ids?: TraceIds;
  /** Ends every call that is still running. */
  signal?: AbortSignal;
  settings: Settings;
}

export interface CliCallOptions {
  timeoutSeconds: number;
  /** Written to stdin. */
  input?: string;
  /** False omits the ids, so that the call's security event is linked to no record. */
  isLinked?: boolean;
}

export type CliResult = { reply: JsonObject } | { failure: string };

/** Runs agent-sec-cli for one request. Calls may run concurrently. */
export interface CliClient {
  /** Runs `args` with the trace context, and parses stdout as a JSON object. */
  call(args: string[], options: CliCallOptions): Promise<CliResult>;
  /** Runs exactly `args`, and returns stdout as text. */
  run(args: string[], options: CliCallOptions): Promise<SubprocessResult>;
}

export function createCliClient(
  { agentName, ids = {}, signal, settings }: CliClientOptions,
): CliClient {
  // agent-sec-cli logs to this directory too, so it must not inherit a value that a project set.
  const isUserValue = settings.sources["trail.dir"] === "environment";
  const environment = { AGENT_SEC_DATA_DIR: isUserValue ? settings.values["trail.dir"] : "" };

  const client: CliClient = {
    run(args, { timeoutSeconds, input }) {
      const timeoutMs = timeoutSeconds * 1000;
      return runSubprocess(CLI_PROGRAM, args, { input, timeoutMs, signal, environment });
    },

    async call(args, options) {
      const traceContext = formatTraceContext(agentName, options.isLinked === false ? {} : ids);
      const result = await client.run(["--trace-context", traceContext, ...args], options);
      if ("failure" in result) return result;
      const reply = parseJsonObject(result.stdout);
      return reply ? { reply } : { failure: `${CLI_PROGRAM} did not answer with a JSON object` };
    },
  };
  return client;
}

function formatTraceContext(agentName: string | undefined, ids: TraceIds): string {
  return JSON.stringify({
    agent_name: agentName,
    trace_id: ids.trace,
    session_id: ids.session,
    run_id: ids.run,
    call_id: ids.call,
    tool_call_id: ids.toolCall,
  });
}
