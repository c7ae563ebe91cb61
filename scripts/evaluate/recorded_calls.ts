import { asNonBlankString, isObject, type JsonObject } from "../../lib/core/json.ts";
import { readTextObjects } from "./rows.ts";

/** A recorded tool call, with the name and arguments that Qwen Code would give it. */
export interface RecordedCall {
  lineNumber: number;
  source: string;
  session: string;
  directory: string;
  toolName: string;
  input: JsonObject;
  output?: string;
}

const DEFAULT_DIRECTORY = "/home/user/project";
/** Qwen Code's names for the tools of Claude Code and Codex CLI whose arguments are the same. */
const TOOL_NAMES: Record<string, string> = {
  Read: "read_file",
  Write: "write_file",
  Edit: "edit",
  Grep: "grep_search",
  Glob: "glob",
  Agent: "agent",
  Task: "agent",
  Skill: "skill",
  WebFetch: "web_fetch",
  WebSearch: "web_search",
  ToolSearch: "tool_search",
};

/** Reads the rows at `path`. An `output` row is the result of the call in the row before it. */
export function readRecordedCalls(path: string): RecordedCall[] {
  const calls: RecordedCall[] = [];
  for (const { lineNumber, fields, text } of readTextObjects(path)) {
    if (fields.kind === "output" && calls.length > 0) {
      calls.at(-1)!.output = text;
      continue;
    }
    if (fields.kind !== "command" && fields.kind !== "input") {
      throw new Error(`line ${lineNumber} of ${path} needs command or input as its kind`);
    }
    calls.push({
      lineNumber,
      source: asNonBlankString(fields.source) ?? "unknown",
      session: asNonBlankString(fields.session) ?? "unknown",
      directory: asNonBlankString(fields.cwd) ?? DEFAULT_DIRECTORY,
      ...fields.kind === "command"
        ? { toolName: "run_shell_command", input: { command: text } }
        : translateCall(String(fields.tool), isObject(fields.input) ? fields.input : {}),
    });
  }
  if (calls.length === 0) throw new Error(`${path} has no recorded calls`);
  return calls;
}

/** A change of several places or files becomes one edit of the first file, with all its text. */
function translateCall(tool: string, input: JsonObject): Pick<RecordedCall, "toolName" | "input"> {
  const createEdit = (path: unknown, oldLines: unknown[], newLines: unknown[]) => ({
    toolName: "edit",
    input: { file_path: path, old_string: oldLines.join("\n"), new_string: newLines.join("\n") },
  });
  if (tool === "MultiEdit" && Array.isArray(input.edits)) {
    const edits = input.edits.filter(isObject);
    return createEdit(
      input.file_path,
      edits.map((edit) => edit.old_string),
      edits.map((edit) => edit.new_string),
    );
  }
  if (tool === "apply_patch" && typeof input.input === "string") {
    const patch = input.input;
    const listLines = (pattern: RegExp) => patch.match(pattern) ?? [];
    return createEdit(
      listLines(/(?<=^\*\*\* \w+ File: ).*/m)[0],
      listLines(/(?<=^-).*/gm),
      listLines(/(?<=^\+).*/gm),
    );
  }
  return { toolName: TOOL_NAMES[tool] ?? tool, input };
}
