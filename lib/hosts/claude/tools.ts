import { isObject, type JsonObject } from "../../core/json.ts";
import {
  listExecutions,
  listReads,
  listSkillLoads,
  listWrites,
  type ToolFormat,
} from "../decode_tool.ts";

const OTHER_TOOLS =
  `Agent Artifact AskUserQuestion Cron[A-Z]\\w+ (?:Enter|Exit)(?:PlanMode|Worktree) Glob Grep LSP
  ListAgents ListMcpResourcesTool Monitor OfferChromeSetup Projects Propose(?:Goal|Skills)
  PushNotification ReadMcpResource(?:Dir)?Tool ReadNotifications RefreshMcpTools RemoteTrigger
  ReportFindings ScheduleWakeup SendMessage ShowOnboardingRolePicker StructuredOutput Task\\w*
  TodoWrite ToolSearch WaitForMcpServers WebFetch WebSearch Workflow`;

export const TOOL_FORMAT: ToolFormat = {
  decoders: {
    Bash: (args, directory) => listExecutions(args.command, directory),
    Monitor: (args, directory) => listExecutions(args.command, directory),
    Read: listReads,
    Write: (args, directory) => listWrites(directory, args.file_path, args.content),
    Edit: (args, directory) =>
      listWrites(directory, args.file_path, args.new_string, args.old_string),
    NotebookEdit: (args, directory) => listWrites(directory, args.notebook_path, args.new_source),
    Skill: (args) => listSkillLoads(args.skill),
  },
  conversationalToolPattern:
    /^(?:Agent|AskUserQuestion|ExitPlanMode|SendMessage|Skill|Task\w*|TodoWrite|ToolSearch)$/,
  otherToolPattern: new RegExp(`^(?:${OTHER_TOOLS.split(/\s+/).join("|")})$`),
};

/** The part of a `tool_response` that the model reads. */
export interface OutputView {
  output: unknown;
  /** Returns the response with `output` in that part. The host ignores any other structure. */
  replaceOutput(output: unknown): unknown;
  /** Returns the response with `reason` as its only text. */
  withholdOutput(reason: string): unknown;
  /** Set for a response whose schema we do not know, and which a replacement may violate. */
  isGeneric?: boolean;
}

/** Keys whose values select the variant of a response. */
const DISCRIMINATOR_KEYS = ["type", "status", "mode"];

export function createOutputView(toolName: unknown, response: unknown): OutputView {
  const fields = isObject(response) ? response : {};
  const { file, stdout, stderr } = fields;
  // The response holds the whole file, but the model gets only a confirmation.
  if (toolName === "Edit" || toolName === "Write") return createTextView("", () => response);
  if (toolName === "Bash" && typeof stdout === "string" && typeof stderr === "string") {
    const output = fields.isImage === true ? stderr : [stdout, stderr].filter(Boolean).join("\n");
    return createTextView(
      output,
      (text) => ({ ...fields, stdout: text, stderr: "", isImage: false }),
    );
  }
  if (toolName === "Read" && isObject(file) && !("cells" in file)) {
    const output = typeof file.content === "string" ? file.content : "";
    return createTextView(output, (content) => ({ ...fields, file: { ...file, content } }));
  }
  if (Array.isArray(response) && response.every(isObject)) return createBlocksView(response);
  return {
    isGeneric: true,
    output: response,
    replaceOutput: (output) => output,
    withholdOutput: (reason) => typeof response === "string" ? reason : clearStrings(response),
  };
}

function createTextView(output: string, replaceOutput: (text: unknown) => unknown): OutputView {
  return { output, replaceOutput, withholdOutput: replaceOutput };
}

/** For the content blocks of an MCP result. An image has no text to scan. */
function createBlocksView(blocks: JsonObject[]): OutputView {
  const images = blocks.filter(({ type }) => type === "image");
  const textBlocks = blocks.filter(({ type }) => type !== "image");
  return {
    output: textBlocks.map((block) => block.text ?? JSON.stringify(block)).join("\n"),
    replaceOutput: (text) => [{ type: "text", text }, ...images],
    withholdOutput: (text) => [{ type: "text", text }],
  };
}

function clearStrings(value: unknown): unknown {
  return JSON.parse(
    JSON.stringify(value),
    (key, item) => typeof item === "string" && !DISCRIMINATOR_KEYS.includes(key) ? "" : item,
  );
}
