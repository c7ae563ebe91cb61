import type { FileReader } from "../core/workspace.ts";
import { readBoundedTextFile, tryOrUndefined } from "../platform/files.ts";

const MAX_FILE_BYTES = 1024 * 1024;

/** Returns a reader for one tool call. It reads each file only once. */
export function createFileReader(): FileReader {
  const texts = new Map<string, string | undefined>();
  return {
    getFileKind(path) {
      const info = tryOrUndefined(() => Deno.statSync(path));
      return info && (info.isDirectory ? "directory" : "file");
    },
    readText(path) {
      if (!texts.has(path)) {
        texts.set(path, tryOrUndefined(() => readBoundedTextFile(path, MAX_FILE_BYTES)));
      }
      return texts.get(path);
    },
  };
}
