import { resolve } from "pathe";
import { asNonBlankString, isObject, type JsonObject } from "../../core/json.ts";
import {
  createCapabilities,
  type DecodedEvent,
  decodeReply,
  type PayloadFormat,
} from "../decode_requests.ts";
import {
  decodeToolCall,
  listExecutions,
  listReads,
  listSkillLoads,
  listWrites,
  type ToolFormat,
} from "../decode_tool.ts";
import { getTextField, MalformedEventError } from "../fields.ts";
import { extractText, splitPrompt } from "../model_content.ts";

const OTHER_TOOLS =
  `ask_user complete_task (?:enter|exit)_plan_mode get_internal_docs glob google_web_search
  grep_search invoke_agent list_(?:background_processes|directory|mcp_resources)
  read_(?:background_output|many_files|mcp_resource) save_memory take_snapshot tracker_\\w+
  update_topic web_fetch write_todos`;

const TOOL_FORMAT: ToolFormat = {
  decoders: {
    run_shell_command: (args, directory) =>
      listExecutions(args.command, resolve(directory, asNonBlankString(args.dir_path) ?? "")),
    read_file: listReads,
    write_file: (args, directory) => listWrites(directory, args.file_path, args.content),
    replace: (args, directory) =>
      listWrites(directory, args.file_path, args.new_string, args.old_string),
    activate_skill: (args) => listSkillLoads(args.name),
  },
  conversationalToolPattern:
    /^(?:activate_skill|ask_user|complete_task|invoke_agent|tracker_\w+|update_topic|write_todos)$/,
  otherToolPattern: new RegExp(`^(?:${OTHER_TOOLS.split(/\s+/).join("|")})$`),
};

const UNTRUSTED_WRAPPER = /^<untrusted_context>\n|\n<\/untrusted_context>$/g;
const PARTIAL_READ_HEADER = /^\s*IMPORTANT: [^]{0,1000}?--- FILE CONTENT \(truncated\) ---\n/;
const SHELL_TRAILER = /(?:\n(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*){1,4}$/;

export const PAYLOAD_FORMAT: PayloadFormat = {
  lacksCallIds: true,
  getLaunchDirectory: (fields, { workingDirectory }) =>
    asNonBlankString(fields.cwd) ?? workingDirectory,
  // PreCompress fires before every request to the model, so it does not mean a compaction.
  ignoredEvents: "AfterModel BeforeModel BeforeToolSelection Notification PreCompress SessionEnd"
    .split(" "),
  events: {
    BeforeAgent: {
      kind: "prompt",
      capabilities: createCapabilities("block"),
      decode: (fields) => [{ event: splitPrompt(getTextField(fields, "prompt")) }],
    },
    BeforeTool: {
      kind: "tool-call",
      capabilities: { ...createCapabilities("ask", "block"), canRewriteInput: true },
      decode: (fields, directory) => [
        { event: { kind: "tool-call", tool: decodeToolCall(TOOL_FORMAT, fields, directory) } },
      ],
    },
    AfterTool: {
      kind: "tool-result",
      capabilities: createCapabilities("redact", "block"),
      decode: (fields, directory) => [decodeResult(fields, directory)],
    },
    AfterAgent: {
      kind: "stop",
      capabilities: createCapabilities("block"),
      decode: (fields) => [{
        ...decodeReply("stop", fields, "prompt_response"),
        // The text still contains the rejected reply, so a second refusal would never end.
        capabilities: fields.stop_hook_active === true ? createCapabilities() : undefined,
      }],
    },
    SessionStart: {
      kind: "session-start",
      capabilities: createCapabilities(),
      decode: () => [{ event: { kind: "session-start", isAfterCompaction: false } }],
    },
  },
};

function decodeResult(fields: JsonObject, directory: string): DecodedEvent {
  const response = fields.tool_response;
  if (!isObject(response)) throw new MalformedEventError("the event has no tool_response");
  const content = extractText(response.llmContent);
  // After an error the model can get this message instead of the content.
  const errorMessage = isObject(response.error) ? response.error.message : undefined;
  const { body, exitCode } = typeof content === "string" && !response.error
    ? parseContent(content, fields.tool_name === "run_shell_command")
    : {};
  return {
    event: {
      kind: "tool-result",
      body,
      exitCode,
      tool: decodeToolCall(TOOL_FORMAT, fields, directory),
      status: response.error || exitCode ? "error" : "success",
      output: errorMessage === undefined || errorMessage === content
        ? content
        : [content, errorMessage],
      display: response.returnDisplay,
    },
  };
}

/** Separates what the command printed, or the file holds, from the host's framing in `content`. */
function parseContent(content: string, isShell: boolean): { body?: string; exitCode?: number } {
  const text = content.replace(UNTRUSTED_WRAPPER, "");
  if (!isShell) return { body: text.replace(PARTIAL_READ_HEADER, "") };
  const [trailer = ""] = text.match(SHELL_TRAILER) ?? [];
  const exitCode = trailer.match(/Exit Code: (\d+)/)?.[1];
  return {
    body: text.slice(0, text.length - trailer.length).replace(/^Output: (?:\(empty\)$)?/, ""),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
  };
}
