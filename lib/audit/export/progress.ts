import * as v from "valibot";
import { parseJsonObject } from "../../core/json.ts";
import { ignoreNotFound, readTextFile, replacePrivateFile } from "../../platform/files.ts";
import { InvalidTextError } from "../../text/decode.ts";
import type { Cursor } from "../read/reader.ts";

const PROGRESS_VERSION = 1;

const cursorSchema = v.record(
  v.string(),
  v.object({ offset: v.pipe(v.number(), v.safeInteger(), v.minValue(0)), head: v.string() }),
);
const progressSchema = v.object({
  v: v.literal(PROGRESS_VERSION),
  instanceId: v.string(),
  cursor: cursorSchema,
  pending: v.optional(v.object({ cursor: cursorSchema, file: v.string(), size: v.number() })),
});

/** The stored state of one export cursor. The field names are a stored format. */
export interface Progress {
  instanceId: string;
  cursor: Cursor;
  /** A batch about to be written. Its cursor applies once `file` has at least `size` bytes. */
  pending?: { cursor: Cursor; file: string; size: number };
}

/** Reads the progress at `path`, and applies `pending` if a killed export did write that batch. */
export function loadProgress(path: string): Progress {
  let text: string | undefined;
  try {
    text = readTextFile(path);
  } catch (error) {
    if (!(error instanceof InvalidTextError)) throw error;
    text = "";
  }
  if (text === undefined) return { instanceId: crypto.randomUUID(), cursor: {} };
  const saved = parseJsonObject(text);
  if (!v.is(progressSchema, saved)) {
    throw new Error(
      `${path} is damaged or of another version; remove it to export everything again`,
    );
  }
  const { instanceId, cursor, pending } = saved;
  const wasWritten = pending &&
    (ignoreNotFound(() => Deno.statSync(pending.file).size) ?? 0) >= pending.size;
  return { instanceId, cursor: wasWritten ? pending.cursor : cursor };
}

export function saveProgress(path: string, progress: Progress): void {
  replacePrivateFile(path, `${JSON.stringify({ v: PROGRESS_VERSION, ...progress })}\n`);
}
