import { isAbsolute, resolve } from "pathe";
import { asNonBlankString, isObject, type JsonObject } from "../core/json.ts";
import type { Operation } from "../core/operation.ts";
import { quoteShellWord } from "../text/shell_quote.ts";

const MAX_ARGUMENT_DEPTH = 3;
const MAX_OPERATION_COUNT = 200;

const HOME_PREFIX = /^~(?:\/|$)/;
const COMMAND_FIELD = /^(?:commands?|cmd|command_?line|shell_?command)$/i;
const QUERY_FIELD = /^(?:sql\w*|quer(?:y|ies)|statements?|cypher)$/i;
const PATH_FIELD =
  /^(?:(?:file|dir|directory|absolute|relative)?_?paths?|file(?:_?name)?|directory)$/i;
const URL_FIELD = /^(?:url|uri|endpoint)$/i;

const DESTRUCTIVE_VERB = /^(?:delete|destroy|drop|purge|truncate|wipe|erase|terminate|flush\w*)$/;
const NON_DESTRUCTIVE_VERB =
  /^(?:get|list|search|find|read|describe|show|check|preview|cancel|restore|undo|drag|create)$/;
/** Deleting one of these is routine, or loses nothing that was stored. */
const MINOR_RESOURCE =
  /^(?:comment|reaction|label|tag|draft|review|session|cookie|cache|tab|breakpoint|todo|task|reminder|node|element|line|symbol|observation|relation|process)s?$/;
/** With one of these, a tool's paths are not on this machine. */
const REMOTE_FIELDS = ["owner", "repo", "repository", "project_id", "bucket", "host", "container"];

/**
 * Returns the operations of the MCP tool `toolName`, inferred from its name and `args`. `toolName`
 * is as the host gives it, such as `mcp__postgres__query`. Paths are relative to `directory`.
 */
export function listMcpOperations(
  toolName: string,
  args: JsonObject,
  directory: string,
): Operation[] {
  const action = toolName.split("__").at(-1)!;
  const words = action.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase().split(/[^a-z]+/);
  const hasWord = (pattern: RegExp) => words.some((word) => pattern.test(word));
  const listValues = (field: RegExp) => listStrings(args, field, MAX_ARGUMENT_DEPTH);
  const cwd = resolve(
    directory,
    asNonBlankString(args.cwd ?? args.working_directory ?? args.directory) ?? "",
  );
  const isSearch = hasWord(/^(?:search|docs?|documentation|explain|ask)$/);
  const commands = isSearch ? [] : listCommands(args, listValues(COMMAND_FIELD));
  const queries = isSearch ? [] : listValues(QUERY_FIELD);
  const isLocal = !REMOTE_FIELDS.some((field) => field in args);
  const fileOperations = isLocal
    ? listFileOperations(hasWord, args, listValues(PATH_FIELD), directory)
    : [];
  const isDestructive = hasWord(DESTRUCTIVE_VERB) && !hasWord(NON_DESTRUCTIVE_VERB) &&
    !hasWord(MINOR_RESOURCE) && !fileOperations.some(({ kind }) => kind === "delete");
  const body = args.body ?? args.data;
  return [
    ...isDestructive ? [{ kind: "destroy" as const, action }] : [],
    ...commands.map((command): Operation => ({ kind: "execute", command, directory: cwd })),
    ...queries.map((text): Operation => ({ kind: "query", text })),
    ...fileOperations,
    ...listValues(URL_FIELD).filter((url) => /^https?:\/\//.test(url)).map((
      destination,
    ): Operation => ({
      kind: "send",
      destination,
      method: asNonBlankString(args.method),
      body: body === undefined || typeof body === "string" ? body : JSON.stringify(body),
    })),
  ].slice(0, MAX_OPERATION_COUNT);
}

/** Returns the strings under the keys that match `field`, down to `depth` levels of nesting. */
function listStrings(value: unknown, field: RegExp, depth: number): string[] {
  if (depth === 0) return [];
  if (Array.isArray(value)) return value.flatMap((item) => listStrings(item, field, depth - 1));
  return Object.entries(isObject(value) ? value : {}).flatMap(([key, item]) => [
    ...field.test(key) ? [item].flat().flatMap((each) => asNonBlankString(each) ?? []) : [],
    ...listStrings(item, field, depth - 1),
  ]);
}

/** Joins a command that is given as an argument list, or as a program with separate arguments. */
function listCommands(args: JsonObject, commands: string[]): string[] {
  const joinWords = (words: unknown) =>
    [words ?? []].flat().map(String).map(quoteShellWord).join(" ");
  if (Array.isArray(args.command)) return [joinWords(args.command)];
  const hasArgumentList = commands.length === 1 && Array.isArray(args.args);
  return hasArgumentList ? [`${commands[0]} ${joinWords(args.args)}`] : commands;
}

function listFileOperations(
  hasWord: (pattern: RegExp) => boolean,
  args: JsonObject,
  paths: string[],
  directory: string,
): Operation[] {
  const isFileTool = hasWord(/^(?:files?|director(?:y|ies)|dir|folder|path|block)$/);
  // Without such a word in the name, a relative path may belong to any service.
  const toLocalPaths = (values: unknown[]) =>
    values.flatMap((value) => asNonBlankString(value) ?? [])
      .filter((path) => isFileTool || isAbsolute(path) || HOME_PREFIX.test(path))
      .map((path) => HOME_PREFIX.test(path) ? path : resolve(directory, path));
  const localPaths = toLocalPaths(paths);
  if (hasWord(/^(?:delete|remove|unlink|rm)$/)) {
    return localPaths.map((path) => ({ kind: "delete", path }));
  }
  if (hasWord(/^(?:move|rename|copy)$/)) {
    const [source, destination] = toLocalPaths([
      args.source ?? args.from,
      args.destination ?? args.to,
    ]);
    const program = hasWord(/^copy$/) ? "cp -r" : "mv";
    if (destination === undefined) return [];
    const operands = [source, destination].map((path) =>
      path.startsWith("~/") ? `~/${quoteShellWord(path.slice(2))}` : quoteShellWord(path)
    );
    return [{ kind: "execute", command: `${program} -- ${operands.join(" ")}`, directory }];
  }
  if (hasWord(/^(?:list|tree|info|stat|exists)$/)) return [];
  const edits = [args, ...Array.isArray(args.edits) ? args.edits.filter(isObject) : []].flatMap(
    (edit) => {
      const text = edit.content ?? edit.contents ?? edit.text ?? edit.newText ?? edit.new_string;
      const replacedText = asNonBlankString(edit.oldText ?? edit.old_string);
      return typeof text === "string" ? [{ text, replacedText }] : [];
    },
  );
  return hasWord(/^(?:write|edit|create|save|append|replace|update)$/)
    ? localPaths.flatMap((path) =>
      edits.map((edit): Operation => ({ kind: "write", path, ...edit }))
    )
    : localPaths.map((path) => ({ kind: "read", path }));
}
