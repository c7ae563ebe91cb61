import { assert } from "@std/assert";
import type { HookResponse } from "./contract.ts";

/** Returns the `llmContent` that replaces a successful result. */
export function getMaskedOutput({ hookSpecificOutput }: HookResponse): unknown {
  assert(hookSpecificOutput?.updatedToolOutput, "The response does not replace the output");
  return hookSpecificOutput.updatedToolOutput.llmContent;
}

/** Returns `text` with the tag of each placeholder removed, since tags depend on a random key. */
export function removeTags(text: unknown): string {
  return String(text).replace(/(\[REDACTED_\w+)_[\da-f]{6}\]/g, "$1]");
}

/** Returns the tagged placeholders in `text`, in order. */
export function listPlaceholders(text: unknown): string[] {
  return String(text).match(/\[REDACTED_[A-Z_]+_[\da-f]{6}\]/g) ?? [];
}
