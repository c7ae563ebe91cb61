import { asNonBlankString, type JsonObject } from "../core/json.ts";
import { createNameUuid } from "../text/name_uuid.ts";

// Readers for the payload fields that adapters have in common.

const NO_RUN_ID = "00000000-0000-0000-0000-000000000000";
const MAX_ID_LENGTH = 256;

/** A field is missing or has the wrong type, so that the event cannot be checked. */
export class MalformedEventError extends Error {}

/** Returns the string `fields[name]`, or `defaultText` if it is absent. Throws otherwise. */
export function getTextField(fields: JsonObject, name: string, defaultText?: string): string {
  const value = fields[name] ?? defaultText;
  if (typeof value !== "string") throw new MalformedEventError(`the event's ${name} is not text`);
  return value;
}

export function parseId(value: unknown): string | undefined {
  return asNonBlankString(value)?.trim().slice(0, MAX_ID_LENGTH);
}

/** Returns a UUID derived from the host's id for the turn, or all zeros if there is none. */
export function createRunId(turnId: unknown): string {
  const id = parseId(turnId);
  return id === undefined ? NO_RUN_ID : createNameUuid(id);
}
