import type { Environment } from "../../lib/core/environment.ts";
import type { JsonObject } from "../../lib/core/json.ts";
import type { GuardRequest } from "../../lib/core/request.ts";
import { parsePayloadBytes } from "../../lib/hosts/payload.ts";
import { qwenAdapter } from "../../lib/hosts/qwen/adapter.ts";

/** Decodes a Qwen Code event in this process, for unit tests of the pipeline. */
export function decodeQwenRequests(
  event: JsonObject,
  environment: Environment = {},
): GuardRequest[] {
  const payload = new TextEncoder().encode(JSON.stringify(event));
  const invocation = { args: [], payload, workingDirectory: "/", environment };
  return qwenAdapter.decodeRequests(parsePayloadBytes(payload), invocation)
    .map((request) => ({ ...request, signal: new AbortController().signal }));
}
