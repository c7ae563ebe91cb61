import { resolve } from "pathe";
import { asNonBlankString, isObject, type JsonObject } from "../core/json.ts";
import type { Operation, ToolCall } from "../core/operation.ts";
import { listMcpOperations } from "./mcp_operations.ts";

/** Tools that return only the names in a directory. */
export const LISTING_TOOL = /^(?:list_directory|glob|ls)$/i;
const MAX_NAME_LENGTH = 128;
const PATH_FIELDS = ["file_path", "notebook_path", "path"];

/** A host's tools. */
export interface ToolFormat {
  /** For each tool with an effect, its operations. None means that `args` is invalid. */
  decoders: Record<string, (args: JsonObject, directory: string) => Operation[]>;
  /** Matches the names of the other built-in tools. */
  otherToolPattern: RegExp;
  /** Matches the tools whose input only goes back to a model or to the user. */
  conversationalToolPattern: RegExp;
}

/** Decodes the `tool_name` and `tool_input` of `fields`. Paths are relative to `directory`. */
export function decodeToolCall(
  { decoders, otherToolPattern, conversationalToolPattern }: ToolFormat,
  fields: JsonObject,
  directory: string,
): ToolCall {
  const name = asNonBlankString(fields.tool_name)?.slice(0, MAX_NAME_LENGTH) ?? "unknown";
  const input = fields.tool_input;
  const args = isObject(input) ? input : {};
  const target = [args.file_path, args.url, args.command].map(asNonBlankString).find(Boolean);
  const isConversational = conversationalToolPattern.test(name);
  if (Object.hasOwn(decoders, name)) {
    const operations = decoders[name](args, directory);
    const formatProblem = operations.length > 0 ? undefined : "the call's arguments are invalid";
    return { name, input, operations, target, formatProblem, isConversational };
  }
  if (name.startsWith("mcp_")) {
    return {
      name,
      input,
      operations: listMcpOperations(name, args, directory),
      target,
      isMcp: true,
    };
  }
  const reads = LISTING_TOOL.test(name) ? [] : listReads(args, directory);
  if (otherToolPattern.test(name)) {
    return { name, input, operations: reads, target, isConversational };
  }
  const operations = [...listExecutions(args.command, directory), ...reads];
  return {
    name,
    input,
    operations,
    target,
    formatProblem: "the tool is unknown to this agent-sec",
  };
}

/** Returns the operation of running `command`, or none if it is not a string. */
export function listExecutions(command: unknown, directory: string): Operation[] {
  return typeof command === "string" ? [{ kind: "execute", command, directory }] : [];
}

/** Returns the operation of writing `text` to `path`, or none if either is not a string. */
export function listWrites(
  directory: string,
  path: unknown,
  text: unknown,
  replacedText?: unknown,
): Operation[] {
  return typeof path !== "string" || typeof text !== "string" ? [] : [{
    kind: "write",
    path: resolve(directory, path),
    text,
    replacedText: typeof replacedText === "string" ? replacedText : undefined,
  }];
}

export function listReads(args: JsonObject, directory: string): Operation[] {
  return PATH_FIELDS.flatMap((field) => asNonBlankString(args[field]) ?? [])
    .map((path) => ({ kind: "read", path: resolve(directory, path) }));
}

export function listSkillLoads(name: unknown): Operation[] {
  const skillName = asNonBlankString(name);
  return skillName === undefined ? [] : [{ kind: "load-skill", name: skillName }];
}
