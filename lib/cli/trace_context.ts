import type { EventOrigin } from "../audit/security_event.ts";
import { asNonBlankString, parseJsonObject } from "../core/json.ts";

const OPTION = "--trace-context";

/** Splits `args` into the ids of a leading `--trace-context JSON` and the remaining arguments. */
export function splitTraceContext(args: string[]): { ids: EventOrigin["ids"]; rest: string[] } {
  if (args[0] !== OPTION) return { ids: undefined, rest: args };
  const context = parseJsonObject(args[1] ?? "");
  if (context === undefined) throw new Error(`${OPTION} must be a JSON object`);
  const id = (name: string, camelCase: string) =>
    asNonBlankString(context[name] ?? context[camelCase])?.trim().slice(0, 256);
  const ids = {
    trace: id("trace_id", "traceId"),
    session: id("session_id", "sessionId"),
    run: id("run_id", "runId"),
    call: id("call_id", "callId"),
    toolCall: id("tool_call_id", "toolCallId"),
  };
  return { ids, rest: args.slice(2) };
}
