import type { JsonObject } from "../core/json.ts";
import { readBoundedTextFile, tryOrUndefined } from "../platform/files.ts";
import { parseJsoncObject } from "../text/jsonc.ts";

const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** Returns the JSONC object in `path`, or an empty object if the file is missing or invalid. */
export function readJsonFileOrEmpty(path: string): JsonObject {
  return tryOrUndefined(() => parseJsoncObject(readBoundedTextFile(path, MAX_FILE_BYTES) ?? "")) ??
    {};
}
