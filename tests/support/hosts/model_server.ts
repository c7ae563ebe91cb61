import type { JsonObject } from "../../../lib/core/json.ts";

export interface ToolCall {
  tool: string;
  /** A string is the input of a freeform tool, such as Codex's `apply_patch`. */
  args: JsonObject | string;
  /** Codex's namespace of an MCP tool. */
  namespace?: string;
}

/** The model's response to one request: a reply, or one or more tool calls. */
export type ModelTurn = string | ToolCall | ToolCall[];

/** A turn, or a function that computes it from the tool results that the model has received. */
export type ScriptStep = ModelTurn | ((toolResults: string[]) => ModelTurn);

export interface ModelResponse {
  text?: string;
  calls: (ToolCall & { id: string })[];
}

/** One provider's API. `Body` is the JSON body of its requests. */
export interface ModelProtocol<Body> {
  /** Auxiliary requests, for titles or summaries, consume no step. Undefined gives HTTP 404. */
  classifyRequest(path: string, body: Body): "agent" | "auxiliary" | undefined;
  encodeResponse(response: ModelResponse, path: string, body: Body): Response;
  /** Returns the text of each tool result in `body`, in order. */
  listToolResults(body: Body): string[];
}

export interface ModelServer extends AsyncDisposable {
  /** The JSON body of every request. */
  requests: unknown[];
  /** The tool results in the agent's latest request. */
  toolResults: string[];
}

/** Claude Code repeats its compaction request until the reply has these tags. */
const AUXILIARY_REPLY = "<summary>The conversation so far.</summary>";

/** Serves `script` on the Unix socket `socketPath`, one step for each request, and then "done". */
export function startModelServer<Body>(
  protocol: ModelProtocol<Body>,
  script: readonly ScriptStep[],
  socketPath: string,
): ModelServer {
  const pendingSteps = [...script];
  const model: ModelServer = {
    requests: [],
    toolResults: [],
    [Symbol.asyncDispose]: () => server.shutdown(),
  };

  function takeTurn(body: Body): ModelTurn {
    model.toolResults = protocol.listToolResults(body);
    const step = pendingSteps.shift() ?? "done";
    return typeof step === "function" ? step(model.toolResults) : step;
  }

  const server = Deno.serve({ path: socketPath, onListen() {} }, async (request) => {
    if (request.method !== "POST") return new Response(null, { status: 404 });
    const [path, body] = [new URL(request.url).pathname, await request.json() as Body];
    model.requests.push(body);
    const kind = protocol.classifyRequest(path, body);
    if (kind === undefined) return new Response(null, { status: 404 });
    const turn = kind === "agent" ? takeTurn(body) : AUXILIARY_REPLY;
    const response = typeof turn === "string" ? { text: turn, calls: [] } : {
      calls: [turn].flat().map((call) => ({ ...call, id: crypto.randomUUID().slice(0, 8) })),
    };
    return protocol.encodeResponse(response, path, body);
  });
  return model;
}

/** Encodes `events` as server-sent events. An event's `type` is also its event name. */
export function createEventStream(events: JsonObject[]): Response {
  const encodedEvents = events.map((event) =>
    `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
  );
  return new Response(encodedEvents.join(""), { headers: { "content-type": "text/event-stream" } });
}
