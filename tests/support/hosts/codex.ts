import { join } from "pathe";
import { quoteShellWord } from "../../../lib/text/shell_quote.ts";
import { installCodex } from "../../../scripts/toolchain/hosts.ts";
import { FAKE_API_KEY, type HostDriver } from "./driver.ts";
import { createEventStream, type ModelProtocol, type ToolCall } from "./model_server.ts";
import { MODEL_URL } from "./network_namespace.ts";

/** The fields of a Responses API request that the tests read. */
interface ResponsesRequest {
  input: { type?: string; output?: string | { text?: string }[] }[];
  text?: { format?: unknown };
}

const CONFIGURATION = `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
cli_auth_credentials_store = "file"

[model_providers.scripted]
name = "scripted"
base_url = "${MODEL_URL}/v1"
wire_api = "responses"
env_key = "SCRIPTED_API_KEY"
request_max_retries = 0
stream_max_retries = 0

# The sandbox would leave mount points such as /tmp/.git, which make /tmp a project root.
[sandbox_workspace_write]
exclude_slash_tmp = true

[analytics]
enabled = false

[feedback]
enabled = false

[features]
apps = false
daemon_auto_start = false
daemon_updates = false
remote_plugin = false
`;

const protocol: ModelProtocol<ResponsesRequest> = {
  classifyRequest(path, { input, text }) {
    if (path !== "/v1/responses") return undefined;
    const isCompaction = JSON.stringify(input.at(-1)).includes("CONTEXT CHECKPOINT COMPACTION");
    return isCompaction || text?.format ? "auxiliary" : "agent";
  },

  encodeResponse({ text, calls }) {
    const id = `resp_${crypto.randomUUID()}`;
    const content = [{ type: "output_text", text }];
    const items = [
      ...text === undefined
        ? []
        : [{ type: "message", id: `msg_${id}`, role: "assistant", content }],
      ...calls.map(({ id, tool, args, namespace }) => ({
        call_id: `call_${id}`,
        name: tool,
        namespace,
        ...typeof args === "string"
          ? { type: "custom_tool_call", input: args }
          : { type: "function_call", arguments: JSON.stringify(args) },
      })),
    ];
    const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
    return createEventStream([
      { type: "response.created", response: { id } },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id, usage } },
    ]);
  },

  listToolResults: ({ input }) =>
    input.filter(({ type }) => type?.endsWith("_call_output")).map(({ output = "" }) =>
      typeof output === "string" ? output : output.map(({ text }) => text).join("\n")
    ),
};

function createShellCall(command: string): ToolCall {
  return { tool: "exec_command", args: { cmd: command } };
}

export const codexDriver: HostDriver<ResponsesRequest> = {
  id: "codex",
  protocol,
  install: installCodex,
  configure(sandbox) {
    sandbox.writeFile(join(sandbox.home, ".codex/config.toml"), CONFIGURATION);
    sandbox.env.SCRIPTED_API_KEY = FAKE_API_KEY;
  },
  getHeadlessArguments: (prompt, extraArguments) => [
    // Codex skips hooks that the user has not reviewed in its terminal UI, without the last flag.
    ...["exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust"],
    ...["--sandbox", "workspace-write", ...extraArguments, "--", prompt],
  ],
  createShellCall,
  skillRoot: ".agents/skills",
  createReadCall: (path) => createShellCall(`cat ${quoteShellWord(path)}`),
  createEditCall: (path, oldLine, newLine) => ({
    tool: "apply_patch",
    args: `*** Begin Patch\n*** Update File: ${path}\n@@\n-${oldLine}\n+${newLine}\n*** End Patch`,
  }),
};
