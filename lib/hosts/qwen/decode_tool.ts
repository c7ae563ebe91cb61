import { resolve } from "pathe";
import { asNonBlankString, isObject, type JsonObject } from "../../core/json.ts";
import type { Operation, ToolCall } from "../../core/operation.ts";
import {
  listExecutions,
  LISTING_TOOL,
  listReads,
  listSkillLoads,
  listWrites,
} from "../decode_tool.ts";
import { listMcpOperations } from "../mcp_operations.ts";
import { parsePayloadText } from "../payload.ts";
import { isConversationalTool, isKnownTool } from "./tool_names.ts";

const MAX_NAME_LENGTH = 128;

/** The tools whose arguments must yield an operation of this kind. */
const REQUIRED_OPERATIONS = new Map<string, Operation["kind"]>([
  ["run_shell_command", "execute"],
  ["monitor", "execute"],
  ["write_file", "write"],
  ["edit", "write"],
]);

/** Decodes the `tool_name` and `tool_input` of `fields`. Paths are relative to `directory`. */
export function decodeToolCall(fields: JsonObject, directory: string): ToolCall {
  const name = asNonBlankString(fields.tool_name)?.slice(0, MAX_NAME_LENGTH) ?? "unknown";
  const input = decodeInput(fields.tool_input);
  const args = isObject(input) ? input : {};
  const operations = listOperations(name, args, directory);
  const runsCommand = operations.some(({ kind }) => kind === "execute");
  return {
    name,
    input,
    operations,
    target: [args.file_path, args.url, args.command].map(asNonBlankString).find(Boolean),
    formatProblem: findFormatProblem(name, operations),
    isMcp: name.startsWith("mcp__"),
    isConversational: isConversationalTool(name),
    hasUnseenOutput: runsCommand &&
      (name === "monitor" || name === "cron_create" || args.is_background === true),
  };
}

/** Arguments may arrive as JSON text, whose escapes would hide what they hold. */
function decodeInput(input: unknown): unknown {
  if (typeof input !== "string") return input;
  const { fields, problem } = parsePayloadText(input);
  return problem === undefined ? fields : input;
}

function listOperations(name: string, args: JsonObject, directory: string): Operation[] {
  const execute = (command: unknown) =>
    listExecutions(command, resolve(directory, asNonBlankString(args.directory) ?? ""));
  switch (name) {
    case "run_shell_command":
    case "monitor":
      return execute(args.command);
    case "cron_create":
      return execute(args.gate);
    case "write_file":
      return listWrites(directory, args.file_path, args.content);
    case "edit":
      return listWrites(directory, args.file_path, args.new_string, args.old_string);
    case "notebook_edit":
      return listWrites(directory, args.notebook_path, args.new_source);
    case "skill":
      return listSkillLoads(args.skill);
    default: {
      if (name.startsWith("mcp__")) return listMcpOperations(name, args, directory);
      if (LISTING_TOOL.test(name)) return [];
      const reads = listReads(args, directory);
      return isKnownTool(name) ? reads : [...execute(args.command), ...reads];
    }
  }
}

function findFormatProblem(name: string, operations: Operation[]): string | undefined {
  if (!isKnownTool(name)) return "the tool is unknown to this agent-sec";
  const requiredKind = REQUIRED_OPERATIONS.get(name);
  if (requiredKind === undefined || operations.length > 0) return undefined;
  return requiredKind === "execute"
    ? "the call has no command"
    : "the call has no file path or no text";
}
