import type { JsonObject } from "../../lib/core/json.ts";

export interface ToolCall {
  tool: string;
  args: JsonObject;
}

/** The model's response to one request: text, or one or several tool calls. */
export type Turn = string | ToolCall | ToolCall[];

/** A turn, or a function that builds one from what the model has received. */
export type ScriptEntry = Turn | ((request: ModelRequest) => Turn);

export interface Message {
  role: string;
  content: string | { text?: string }[] | null;
}

/** The fields of a chat-completions request that tests read. */
export interface ModelRequest {
  messages: Message[];
  stream?: boolean;
  tools?: { function: { name: string } }[];
}

export interface ScriptedModel extends AsyncDisposable {
  url: string;
  requests: ModelRequest[];
}

const SUMMARY = "<state_snapshot>The conversation so far.</state_snapshot>";

export function runShell(command: string, options: JsonObject = {}): ToolCall {
  return { tool: "run_shell_command", args: { command, ...options } };
}

export function readFile(file_path: string): ToolCall {
  return { tool: "read_file", args: { file_path } };
}

/** Returns the two turns that load the schema of the deferred tool `name` and then call it. */
export function callDeferredTool(name: string, args: JsonObject): ToolCall[] {
  return [
    { tool: "tool_search", args: { query: `select:${name}` } },
    { tool: "tool_call", args: { name, arguments: args } },
  ];
}

export function getMessageText({ content }: Message): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("\n") : content ?? "";
}

/** Serves a script on loopback: one turn for each request of the agent, and then "done". */
export function startModel(script: readonly ScriptEntry[]): ScriptedModel {
  const turns = [...script];
  const requests: ModelRequest[] = [];
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (httpRequest) => {
      if (!httpRequest.url.endsWith("/chat/completions")) {
        return new Response(null, {
          status: 404,
        });
      }
      const request: ModelRequest = await httpRequest.json();
      requests.push(request);
      const entry = isFromAgent(request) ? turns.shift() ?? "done" : SUMMARY;
      const turn = typeof entry === "function" ? entry(request) : entry;
      // A resumed session ignores a call whose id an earlier run has used.
      return createCompletion(request, turn, `call_${crypto.randomUUID().slice(0, 8)}`);
    },
  );
  return {
    url: `http://127.0.0.1:${server.addr.port}/v1`,
    requests,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

/** Summarisers and classifiers use no turn. The summariser may carry the agent's tools. */
function isFromAgent({ stream, tools = [], messages }: ModelRequest): boolean {
  return Boolean(stream) && tools.some((tool) => tool.function.name === "read_file") &&
    !getMessageText(messages.at(-1)!).includes("produce the <state_snapshot>");
}

function createCompletion(request: ModelRequest, turn: Turn, id: string): Response {
  const isText = typeof turn === "string";
  const message = isText ? { role: "assistant", content: turn } : {
    role: "assistant",
    tool_calls: [turn].flat().map(({ tool, args }, index) => ({
      index,
      id: `${id}_${index}`,
      type: "function",
      function: { name: tool, arguments: JSON.stringify(args) },
    })),
  };
  const finish_reason = isText ? "stop" : "tool_calls";
  const prompt_tokens = Math.ceil(JSON.stringify(request).length / 4);
  const usage = { prompt_tokens, completion_tokens: 20, total_tokens: prompt_tokens + 20 };
  if (!request.stream) {
    return Response.json({ id, choices: [{ index: 0, message, finish_reason }], usage });
  }
  const chunks = [
    { id, choices: [{ index: 0, delta: message, finish_reason: null }] },
    { id, choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ];
  const events = [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"];
  return new Response(events.map((data) => `data: ${data}\n\n`).join(""), {
    headers: { "content-type": "text/event-stream" },
  });
}
