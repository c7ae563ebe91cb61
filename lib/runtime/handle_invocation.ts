import { getErrorMessage } from "../core/errors.ts";
import type { GuardRequest, Invocation } from "../core/request.ts";
import type { GuardResponse } from "../core/response.ts";
import { VERSION } from "../core/version.ts";
import type { HandledRequest, HostAdapter } from "../hosts/adapter.ts";
import { parsePayloadBytes, type Payload, PROBE_EVENT } from "../hosts/payload.ts";
import { selectAdapter } from "../hosts/registry.ts";
import { handleRequest, type SettingsLoader } from "./handle_request.ts";
import { parseHookArguments } from "./hook_arguments.ts";

/** Reserved for ending a hung subprocess, recording and responding before the host's timeout. */
const TIMEOUT_MARGIN_MS = 2000;

export interface HookOutput {
  stdout: string;
  stderr: string;
}

/** Turns one call of `agent-sec-hook` into its output. It never rejects. */
export async function handleInvocation(
  invocation: Invocation,
  settingsLoader?: SettingsLoader,
): Promise<HookOutput> {
  const payload = parsePayloadBytes(invocation.payload);
  const adapter = selectAdapter(invocation, payload);
  let output: { response?: object; diagnostics: string[] };
  try {
    output = await respondToPayload(payload, adapter, invocation, settingsLoader);
  } catch (error) {
    const message = `agent-sec checked nothing: ${getErrorMessage(error)}`;
    output = { response: adapter.encodeNotice(message, payload), diagnostics: [message] };
  }
  // A host can pass an asynchronous hook's output to the model. The synchronous hook reports errors.
  if (invocation.args.includes("--forward-only")) output = { response: {}, diagnostics: [] };
  return {
    stdout: output.response === undefined ? "" : `${serializeResponse(output.response)}\n`,
    stderr: output.diagnostics.map((line) => `${line}\n`).join(""),
  };
}

async function respondToPayload(
  payload: Payload,
  adapter: HostAdapter,
  invocation: Invocation,
  settingsLoader: SettingsLoader | undefined,
): Promise<{ response?: object; diagnostics: string[] }> {
  const [option, hostId] = invocation.args;
  if (option === "--host" && hostId !== adapter.id) throw new Error("--host names no known host");
  const hookArguments = parseHookArguments(invocation.args);
  if (payload.fields.hook_event_name === PROBE_EVENT) {
    return { response: adapter.encodeNotice(`agent-sec ${VERSION}`, payload), diagnostics: [] };
  }
  const deadline = new AbortController();
  const timer = setTimeout(
    () => deadline.abort(),
    adapter.getTimeoutMs(payload) - TIMEOUT_MARGIN_MS,
  );
  const handled: HandledRequest[] = [];
  try {
    for (const decoded of adapter.decodeRequests(payload, invocation)) {
      const request = followEndedTurn({ ...decoded, signal: deadline.signal }, handled);
      handled.push({
        request,
        response: await handleRequest(request, hookArguments, settingsLoader),
      });
    }
  } finally {
    clearTimeout(timer);
  }
  const responses: GuardResponse[] = handled.map(({ response }) => response);
  const diagnostics = new Set(responses.flatMap((response) => response.diagnostics ?? []));
  return {
    response: adapter.encodeResponse(handled, payload),
    diagnostics: [...diagnostics].map((line) => `agent-sec: ${line}`),
  };
}

/** A response that ends the turn cannot also replace a later result of the same batch. */
function followEndedTurn(request: GuardRequest, handled: HandledRequest[]): GuardRequest {
  const ending = handled.find(({ response }) => response.endsTurn);
  return ending ? { ...request, capabilities: ending.request.capabilities } : request;
}

/** A lone surrogate would make the response invalid for strict JSON parsers. */
function serializeResponse(response: object): string {
  return JSON.stringify(
    response,
    (_, value) => typeof value === "string" ? value.toWellFormed() : value,
  );
}
