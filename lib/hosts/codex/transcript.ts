import { isObject, type JsonObject, parseJsonObject } from "../../core/json.ts";
import { tryOrUndefined } from "../../platform/files.ts";
import { flattenJson } from "../../text/flatten_json.ts";

const MAX_TAIL_BYTES = 16 * 1024 * 1024;
const HOOK_PROMPT = '"role":"user","content":[{"type":"input_text","text":"<hook_prompt';
/** Only lines that match are parsed. */
const CANDIDATE_LINE =
  /session ID|session_id\\"|write_stdin|verification failed|"isError":true|web_search_call/;

const UNSEEN_OUTPUTS: [pattern: RegExp, description: string][] = [
  [/^Process running with session ID \d+\n(?:.*\n)?Output:\n\s*\S/m, "a running process prints"],
  // In code mode a script prints the result object of a command.
  [/"session_id":\d+.{0,200}"output":"[^"]/, "a running process prints"],
  [/apply_patch verification failed/, "a failed patch prints"],
];

/**
 * Describes what passed between the model and a tool in the turn `turnId` without any hook seeing
 * it. Only the transcript at `path` shows this: the payloads do not.
 */
export function listUnseenTransfers(path: string, turnId: string): string[] {
  const transcript = tryOrUndefined(() => readFileTail(path));
  if (transcript === undefined) return ["the transcript, which shows unseen output, is unreadable"];
  // Once a Stop hook has made the agent continue, what precedes its prompt has been reported.
  const startIndex = Math.max(transcript.indexOf(turnId), transcript.lastIndexOf(HOOK_PROMPT));
  const turnStart = transcript.lastIndexOf("\n", startIndex);
  return transcript.slice(turnStart + 1).split("\n")
    .filter((line) => line.includes(turnId) && CANDIDATE_LINE.test(line))
    .flatMap((line) => {
      const item = parseJsonObject(line)?.payload;
      return isObject(item) && describeUnseenTransfer(item) || [];
    })
    .map((description) => `Codex CLI shows no hook what ${description}`);
}

function describeUnseenTransfer({ type, name, ...item }: JsonObject): string | undefined {
  if (type === "web_search_call") return "a web search sends and returns";
  if (String(type).endsWith("_call_output")) {
    const output = flattenJson(item.output);
    return UNSEEN_OUTPUTS.find(([pattern]) => pattern.test(output))?.[1];
  }
  if (isObject(item.item) && isObject(item.item.result) && item.item.result.isError === true) {
    return "a failed MCP call returns";
  }
  const input = String(item.arguments ?? item.input);
  const callsWriteStdin = name === "write_stdin" || (name === "exec" && /write_stdin/.test(input));
  const sendsText = callsWriteStdin && /chars"?\s*:\s*(?!\s|""|'')/.test(input);
  return sendsText ? "is typed into a running process" : undefined;
}

/** The tail can start inside a character, so invalid bytes are replaced. */
function readFileTail(path: string): string {
  const { size, isFile } = Deno.statSync(path);
  if (!isFile) throw new Error("the transcript is not a regular file");
  const file = Deno.openSync(path);
  try {
    const bytes = new Uint8Array(Math.min(size, MAX_TAIL_BYTES));
    file.seekSync(size - bytes.length, Deno.SeekMode.Start);
    for (let offset = 0, count; (count = file.readSync(bytes.subarray(offset)));) offset += count;
    return new TextDecoder().decode(bytes);
  } finally {
    file.close();
  }
}
