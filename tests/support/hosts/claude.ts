import { join } from "pathe";
import { installClaudeCode } from "../../../scripts/toolchain/hosts.ts";
import { FAKE_API_KEY, type HostDriver } from "./driver.ts";
import { createEventStream, type ModelProtocol } from "./model_server.ts";
import { MODEL_URL } from "./network_namespace.ts";

interface ContentBlock {
  type: string;
  text?: string;
  content?: string | ContentBlock[];
}

/** The fields of a Messages API request that the tests read. */
interface MessagesRequest {
  model: string;
  stream?: boolean;
  tools?: unknown[];
  messages: { role: string; content: string | ContentBlock[] }[];
}

const protocol: ModelProtocol<MessagesRequest> = {
  classifyRequest(path, { messages, tools }) {
    if (path !== "/v1/messages") return undefined;
    // A compaction request offers the agent's tools, so only its instruction identifies it.
    const instruction = JSON.stringify(messages.findLast(({ role }) => role === "user"));
    return tools?.length && !instruction.includes("<summary> block") ? "agent" : "auxiliary";
  },

  encodeResponse({ text, calls }, _path, { model, stream }) {
    const content = [
      ...text === undefined ? [] : [{ type: "text", text }],
      ...calls.map(({ id, tool, args }) => (
        { type: "tool_use", id: `toolu_${id}`, name: tool, input: args }
      )),
    ];
    const usage = { input_tokens: 100, output_tokens: 10 };
    const stop = { stop_reason: calls.length > 0 ? "tool_use" : "end_turn", stop_sequence: null };
    const id = `msg_${crypto.randomUUID()}`;
    const message = { id, type: "message", role: "assistant", model, usage };
    if (!stream) return Response.json({ ...message, content, ...stop });
    const blockEvents = content.flatMap((block, index) => {
      const [emptyBlock, delta] = "text" in block
        ? [{ ...block, text: "" }, { type: "text_delta", text: block.text }]
        : [
          { ...block, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
        ];
      return [
        { type: "content_block_start", index, content_block: emptyBlock },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    });
    return createEventStream([
      { type: "message_start", message: { ...message, content: [], stop_reason: null } },
      ...blockEvents,
      { type: "message_delta", delta: stop, usage },
      { type: "message_stop" },
    ]);
  },

  listToolResults: ({ messages }) =>
    messages.flatMap(({ content }) => typeof content === "string" ? [] : content)
      .filter(({ type }) => type === "tool_result")
      .map(({ content = "" }) =>
        typeof content === "string" ? content : content.map(({ text }) => text).join("\n")
      ),
};

export const claudeDriver: HostDriver<MessagesRequest> = {
  id: "claude",
  protocol,
  install: installClaudeCode,
  configure({ env, home }) {
    Object.assign(env, {
      ANTHROPIC_API_KEY: FAKE_API_KEY,
      ANTHROPIC_BASE_URL: MODEL_URL,
      CLAUDE_CONFIG_DIR: join(home, ".claude"),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_TELEMETRY: "1",
    });
  },
  getHeadlessArguments: (prompt, extraArguments) => [
    ...["--print", "--permission-mode", "default", "--allowedTools", "Bash,Read,Edit,Write,Skill"],
    ...[...extraArguments, "--", prompt],
  ],
  createShellCall: (command) => ({ tool: "Bash", args: { command } }),
  skillRoot: ".claude/skills",
  createSkillCall: (skill) => ({ tool: "Skill", args: { skill } }),
  createReadCall: (path) => ({ tool: "Read", args: { file_path: path } }),
  createEditCall: (path, oldLine, newLine) => ({
    tool: "Edit",
    args: { file_path: path, old_string: oldLine, new_string: newLine },
  }),
};
