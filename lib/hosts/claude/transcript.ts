import { isObject, parseJsonObject } from "../../core/json.ts";
import { readBoundedTextFile, tryOrUndefined } from "../../platform/files.ts";

const MAX_TRANSCRIPT_BYTES = 64 * 1024 * 1024;
const CONTEXT_TYPE = "hook_additional_context";
const COMPACTION_SUBTYPE = "compact_boundary";

/**
 * Returns the texts that hooks added to a Claude Code conversation since its last compaction,
 * oldest first. Returns none if the transcript at `path` cannot be read.
 */
export function readHookContexts(path: string): string[] {
  const transcript = tryOrUndefined(() => readBoundedTextFile(path, MAX_TRANSCRIPT_BYTES)) ?? "";
  let contexts: string[] = [];
  for (const line of transcript.split("\n")) {
    if (!line.includes(CONTEXT_TYPE) && !line.includes(COMPACTION_SUBTYPE)) continue;
    const { subtype, attachment } = parseJsonObject(line) ?? {};
    if (subtype === COMPACTION_SUBTYPE) contexts = [];
    if (isObject(attachment) && attachment.type === CONTEXT_TYPE) {
      contexts.push(...[attachment.content].flat().filter((text) => typeof text === "string"));
    }
  }
  return contexts;
}
