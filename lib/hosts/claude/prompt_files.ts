import { resolve } from "pathe";
import type { Environment } from "../../core/environment.ts";
import { asNonBlankString, type JsonObject } from "../../core/json.ts";
import { readBoundedTextFile, tryOrUndefined } from "../../platform/files.ts";
import { createPromptEvent, createUnseenEvent, type DecodedEvent } from "../decode_requests.ts";
import { getTextField } from "../fields.ts";
import { getHomeDirectory } from "./paths.ts";

// Claude Code adds `@file` contents and a slash command's text after our hooks have run, and puts
// neither in a payload. These decoders read the same files.

const MAX_FILE_BYTES = 256 * 1024;
const MAX_ATTACHMENT_COUNT = 32;
/** `@"quoted path"`, or `@path` without a line range or trailing punctuation. */
const FILE_REFERENCE = /(?<!\S)@(?:"([^"\n]{1,1024})"|([^\s#]{0,1024}\w))/g;
/** The values of `command_source` for commands whose text is Claude Code's own. */
const HOST_COMMAND_SOURCES: unknown[] = ["builtin", "bundled"];

/** Decodes a UserPromptSubmit payload, with the files that its prompt refers to. */
export function decodePrompt(
  fields: JsonObject,
  directory: string,
  { HOME = "" }: Environment,
): DecodedEvent[] {
  const prompt = getTextField(fields, "prompt");
  const { text, paths, unseenEvents } = readAttachments(prompt, directory, HOME);
  return [{ event: createPromptEvent(prompt, text, paths) }, ...unseenEvents];
}

/** Decodes a UserPromptExpansion payload, with the command's file and the files that it refers to. */
export function decodeExpansion(
  fields: JsonObject,
  directory: string,
  environment: Environment,
): DecodedEvent[] {
  const commandName = getTextField(fields, "command_name");
  const { command_source: source, session_root_dir: project } = fields;
  const { HOME = "" } = environment;
  const root = source === "userSettings"
    ? getHomeDirectory(HOME, environment)
    : source === "projectSettings" && `${asNonBlankString(project) ?? directory}/.claude`;
  const paths = !root ? [] : [
    `${root}/skills/${commandName}/SKILL.md`,
    `${root}/commands/${commandName.replaceAll(":", "/")}.md`,
  ];
  const template = paths.map(readFile).find((text) => text !== undefined);
  const { text, unseenEvents } = readAttachments(template ?? "", directory, HOME);
  if (template === undefined && !HOST_COMMAND_SOURCES.includes(source)) {
    unseenEvents.push(createUnseenEvent("Claude Code shows no hook a slash command's text"));
  }
  const expandedText = `${template ?? ""}\n${text}`.trim();
  return [{ event: { kind: "expansion", commandName, text: expandedText } }, ...unseenEvents];
}

/** Reads the files that `prompt` refers to. `unseenEvents` reports those that cannot be read. */
function readAttachments(
  prompt: string,
  directory: string,
  home: string,
): { text: string; paths: string[]; unseenEvents: DecodedEvent[] } {
  const references = Array.from(
    prompt.matchAll(FILE_REFERENCE),
    ([, quoted, bare]) => quoted ?? bare,
  );
  const paths = [...new Set(references)]
    .map((path) => resolve(directory, path.replace(/^~(?=\/)/, () => home)))
    .filter((path) => tryOrUndefined(() => Deno.statSync(path).isFile));
  const texts = paths.slice(0, MAX_ATTACHMENT_COUNT).flatMap((path) => readFile(path) ?? []);
  const problem = "an attached file is not text, is over 256 KiB, or follows 32 others";
  const unseenEvents = texts.length === paths.length ? [] : [createUnseenEvent(problem)];
  return { text: texts.join("\n"), paths, unseenEvents };
}

function readFile(path: string): string | undefined {
  return tryOrUndefined(() => readBoundedTextFile(path, MAX_FILE_BYTES));
}
