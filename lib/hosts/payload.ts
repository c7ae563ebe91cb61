import { type JsonObject, parseJsonObject } from "../core/json.ts";
import { MAX_INPUT_BYTES } from "../core/limits.ts";
import { findExceededJsonLimit } from "./json_limits.ts";

/** No host sends this event. It shows that an installed hook responds, and leaves no record. */
export const PROBE_EVENT = "AgentSecProbe";

const HEAD_LENGTH = 8192;
const HEAD_FIELD = /"(session_id|hook_event_name)"\s*:\s*"([\w.-]{1,64})"/g;

/** The JSON object that a host sent. */
export interface Payload {
  /** With a `problem`, only the session id and the event name, as far as they could be found. */
  fields: JsonObject;
  byteCount: number;
  /** Why the input is not a JSON object within the limits. */
  problem?: string;
}

/** Invalid bytes become U+FFFD: one of them must not cost the rest of an event its check. */
export function parsePayloadBytes(bytes: Uint8Array): Payload {
  const isTooLarge = bytes.length > MAX_INPUT_BYTES;
  const text = new TextDecoder().decode(isTooLarge ? bytes.subarray(0, HEAD_LENGTH) : bytes);
  return isTooLarge
    ? recoverHead(text, `the event is larger than ${MAX_INPUT_BYTES / 2 ** 20} MiB`)
    : parsePayloadText(text, bytes.length);
}

export function parsePayloadText(text: string, byteCount: number = text.length): Payload {
  const exceededLimit = findExceededJsonLimit(text);
  if (exceededLimit !== undefined) return recoverHead(text, exceededLimit);
  const fields = parseJsonObject(text);
  if (fields) return { fields, byteCount };
  return recoverHead(
    text,
    text.trim() ? "the event is not a whole JSON object" : "the event is empty",
  );
}

/** Hosts write the session id and the event name first, so both survive truncation. */
function recoverHead(text: string, problem: string): Payload {
  const matches = [...text.slice(0, HEAD_LENGTH).matchAll(HEAD_FIELD)].reverse();
  const fields = Object.fromEntries(matches.map(([, name, value]) => [name, value]));
  return { fields, byteCount: text.length, problem };
}
