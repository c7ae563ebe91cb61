import { isObject } from "../../core/json.ts";
import { flattenJson } from "../../text/flatten_json.ts";
import { truncateText } from "../../text/truncate.ts";
import { isInlineData } from "../model_content.ts";

/** The host discards a response over 1 MiB, and then sends the model the original output. */
const MAX_OUTPUT_BYTES = 900_000;
const MAX_BYTES_PER_CHARACTER = "\\u0000".length;
const PICTURES_OMITTED = "[agent-sec: the pictures of this output were too large to pass on]";

/**
 * Returns the `llmContent` for `maskedOutput`: the parts of the original `response` in their order,
 * with the masked texts in place of its texts.
 */
export function encodeToolOutput(maskedOutput: unknown, response: unknown): unknown {
  const original = isObject(response) ? response.llmContent : response;
  if (!Array.isArray(original) && !isInlineData(original)) return encodeOutputText(maskedOutput);
  const originalParts: unknown[] = [original].flat();
  const pictures = originalParts.filter(isInlineData);
  const hasSameParts = Array.isArray(maskedOutput) &&
    maskedOutput.length === originalParts.length - pictures.length;
  const texts = (hasSameParts ? maskedOutput : [maskedOutput]).map(flattenJson).values();
  const parts = originalParts.flatMap((part) => {
    if (isInlineData(part)) return [part];
    const { done, value: text } = texts.next();
    return done ? [] : [{ text }];
  }).concat(Array.from(texts, (text) => ({ text })));
  if (fitsResponse(parts)) return parts;
  const text = encodeOutputText(maskedOutput);
  return pictures.length === 0 ? text : `${text}\n${PICTURES_OMITTED}`;
}

/** Returns `maskedOutput` as one text, truncated to what the host accepts. */
export function encodeOutputText(maskedOutput: unknown): string {
  const text = flattenJson(maskedOutput);
  const safeLength = MAX_OUTPUT_BYTES / MAX_BYTES_PER_CHARACTER;
  if (text.length <= safeLength || fitsResponse(text)) return text;
  return `${truncateText(text, safeLength)}\n[agent-sec: the rest of this output was cut]`;
}

export function fitsResponse(value: unknown): boolean {
  const json = JSON.stringify(value);
  return json.length <= MAX_OUTPUT_BYTES &&
    new TextEncoder().encode(json).length <= MAX_OUTPUT_BYTES;
}
