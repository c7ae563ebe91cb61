import type { PromptEvent } from "../core/event.ts";
import { isObject } from "../core/json.ts";

// Qwen Code is a fork of Gemini CLI, and both format prompts and tool results in this way.

const ATTACHMENTS_START = "--- Content from referenced files ---";
const ATTACHMENTS_END = "--- End of content ---";
const ATTACHMENT_HEADING = /^Content from @?(.{1,512}):$/gm;

/** A file can forge either marker, so the widest range between them counts as attached. */
export function splitPrompt(text: string): PromptEvent {
  const start = text.indexOf(ATTACHMENTS_START);
  if (start < 0) {
    return { kind: "prompt", text, typedText: text, attachedText: "", attachedPaths: [] };
  }
  const endMarker = text.lastIndexOf(ATTACHMENTS_END);
  const end = endMarker > start ? endMarker : text.length;
  const attachedText = text.slice(start + ATTACHMENTS_START.length, end);
  return {
    kind: "prompt",
    text,
    typedText: text.slice(0, start) + text.slice(end + ATTACHMENTS_END.length),
    attachedText,
    attachedPaths: Array.from(attachedText.matchAll(ATTACHMENT_HEADING), ([, path]) => path),
  };
}

export function isInlineData(part: unknown): boolean {
  return isObject(part) && "inlineData" in part;
}

/** Returns the one text of model content, or a list. Pictures and other inline data are left out. */
export function extractText(content: unknown): unknown {
  const parts = (Array.isArray(content) ? content : [content])
    .filter((part) => !isInlineData(part))
    .map((part) => isObject(part) && Object.keys(part).length === 1 ? part.text ?? part : part);
  return parts.length === 0 ? "" : parts.length === 1 ? parts[0] : parts;
}
