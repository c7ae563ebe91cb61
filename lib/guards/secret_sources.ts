import { resolve } from "pathe";
import type { AgentEvent, ToolResultEvent } from "../core/event.ts";
import { isObject } from "../core/json.ts";
import { listOperations } from "../core/operation.ts";
import { pathExists } from "../platform/files.ts";
import { flattenJson } from "../text/flatten_json.ts";
import type { GuardContext } from "./guard.ts";

// The one place that decides whether a call reads a secret source: a variable, a file, a secret
// manager or a secret field. The audit log and masking both follow it.

const OMITTED_TEXT = "[REDACTED_SECRET_SOURCE]";
const SECRET_TOOL_NAME =
  /secret|credential|passw(?:or)?d|vault|keychain|keyring|(?:^|_)(?:api_?key|token)s?(?:_|$)/i;
const SEARCH_PROGRAM = /grep|\brg\b|\bag\b|search/;
/** The file name that a search prints before a matching line, after a label or at a line's start. */
const MATCH_LINE_PATH = /^(?:[^\n:]{1,64}: )?([^\n:]{1,512})(?::|$)/gm;
const DOTTED_FILE_NAME = /(?:^|\/)[\w-]*\.[\w.-]+$/;
/** More than a record stores of any text. */
const INSPECTED_LENGTH = 8192;
/** An output of this many lines that holds a secret value somewhere is masked whole. */
const MAX_VALUE_LINES = 3;

export interface SecretResult {
  /**
   * - `value`: the body is the secret
   * - `document`: the body holds secrets among other text, with or without names
   * - `uncertain`: the body may hold a secret, as a search for the word "password" may
   */
  format: "value" | "document" | "uncertain";
  /** The one environment variable that the call prints. */
  variable?: string;
}

const resultsByEvent = new WeakMap<ToolResultEvent, Promise<SecretResult | undefined>>();

/** Returns how the result holds text of a secret source, or undefined if it holds none. */
export function classifySecretResult(
  event: ToolResultEvent,
  context: GuardContext,
): Promise<SecretResult | undefined> {
  if (!resultsByEvent.has(event)) resultsByEvent.set(event, classifyUncached(event, context));
  return resultsByEvent.get(event)!;
}

async function classifyUncached(
  event: ToolResultEvent,
  { builtinEngine, projectDirectory }: GuardContext,
): Promise<SecretResult | undefined> {
  const { tool, status } = event;
  const body = event.body?.trim() ?? "";
  const [execution] = listOperations(tool, "execute");
  const usage = execution &&
    await builtinEngine.analyzeSecretUsage(execution.command, execution.directory);
  const printed = usage?.printed ?? [];
  if (printed.some(({ format }) => format === "value")) {
    // A failed reader prints an error message in place of the value.
    const isValue = usage.isBareValue
      ? status === "success"
      : body.split("\n").length <= MAX_VALUE_LINES;
    const variable = printed.length === 1 && printed[0].kind === "variable"
      ? printed[0].name
      : undefined;
    return { format: isValue ? "value" : "document", variable };
  }
  if (printed.some(({ kind }) => kind !== "field")) return { format: "document" };

  const directory = execution?.directory ?? projectDirectory;
  const paths = tool.operations.flatMap((operation) => "path" in operation ? operation.path : []);
  const formats = await builtinEngine.classifySecretFiles(paths, directory);
  // A line such as `GITHUB_TOKEN: …` or `fix/rotate-token` only looks like the name of a file.
  const matchedPaths = listMatchedPaths(event).filter((path) =>
    DOTTED_FILE_NAME.test(path) || pathExists(resolve(directory, path))
  );
  const isWholeFile = tool.operations.every(({ kind }) => kind === "read") &&
    !SEARCH_PROGRAM.test(tool.name);
  if (formats.includes("value") && isWholeFile) return { format: "value" };
  formats.push(...await builtinEngine.classifySecretFiles(matchedPaths, directory));
  if (formats.length > 0) return { format: "document" };

  if (SECRET_TOOL_NAME.test(tool.name)) {
    return { format: /^[^\s{[]{8,}$/.test(body) ? "value" : "uncertain" };
  }
  return printed.length > 0 || usage?.isComplete === false ? { format: "uncertain" } : undefined;
}

/** Returns the file names at the start of the first lines of a search's output. */
export function listMatchedPaths({ tool, output }: ToolResultEvent): string[] {
  if (!SEARCH_PROGRAM.test(listOperations(tool, "execute")[0]?.command ?? tool.name)) return [];
  const matches = flattenJson(output).slice(0, INSPECTED_LENGTH).matchAll(MATCH_LINE_PATH);
  return [...new Set(Array.from(matches, ([, path]) => path))];
}

/** Returns the event with a placeholder for each text that comes from or goes to a secret source. */
export async function omitSecretSources(context: GuardContext): Promise<AgentEvent> {
  const { event, builtinEngine, projectDirectory } = context;
  const includesSecretFile = async (paths: string[]) =>
    (await builtinEngine.classifySecretFiles(paths, projectDirectory)).length > 0;
  switch (event.kind) {
    case "prompt":
      return await includesSecretFile(event.attachedPaths)
        ? { ...event, text: `${event.typedText}${OMITTED_TEXT}` }
        : event;
    case "tool-call": {
      const { tool } = event;
      if (!await includesSecretFile(listOperations(tool, "write").map(({ path }) => path))) {
        return event;
      }
      const entries = Object.entries(isObject(tool.input) ? tool.input : {})
        .map(([name, value]) => [name, value === tool.target ? value : OMITTED_TEXT]);
      return { ...event, tool: { ...tool, input: Object.fromEntries(entries) } };
    }
    case "tool-result":
      return await classifySecretResult(event, context)
        ? { ...event, output: OMITTED_TEXT }
        : event;
    default:
      return event;
  }
}
