import { dirname } from "pathe";
import { decodeText } from "../text/decode.ts";

const OWNER_ONLY_FILE = 0o600;
const OWNER_ONLY_DIRECTORY = 0o700;

function isNotFoundError(error: unknown): boolean {
  // Deno 1 has no class for "not a directory", but both generations give the code.
  const code = (error as { code?: string } | undefined)?.code;
  return code === "ENOENT" || code === "ENOTDIR";
}

/** Returns the result of `action`, or undefined if it throws because a file does not exist. */
export function ignoreNotFound<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (isNotFoundError(error)) return undefined;
    throw error;
  }
}

/** Returns the result of `action`, or undefined if it throws. Only for optional work. */
export function tryOrUndefined<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Returns the text at `path`, or undefined if it does not exist. Throws as {@link decodeText} does. */
export function readTextFile(path: string): string | undefined {
  return ignoreNotFound(() => decodeText(Deno.readFileSync(path)));
}

/** Creates `path` and its missing parents with owner-only access. Existing ones keep their mode. */
export function createPrivateDirectory(path: string): void {
  Deno.mkdirSync(path, { recursive: true, mode: OWNER_ONLY_DIRECTORY });
}

/** Writes an owner-only file, creating its directory if necessary. */
export function writePrivateFile(path: string, text: string, options?: { append: boolean }): void {
  const write = () => Deno.writeTextFileSync(path, text, { ...options, mode: OWNER_ONLY_FILE });
  try {
    write();
  } catch (error) {
    if (!isNotFoundError(error)) throw error;
    createPrivateDirectory(dirname(path));
    write();
  }
}

/** Appends with one write, so that lines from concurrent hooks never interleave. */
export function appendPrivateFile(path: string, text: string): void {
  writePrivateFile(path, text, { append: true });
}

/** Replaces the file at `path` atomically, so that it is never partly written. */
export function replacePrivateFile(path: string, text: string): void {
  createPrivateDirectory(dirname(path));
  const temporaryPath = `${path}.${crypto.randomUUID()}.tmp`;
  Deno.writeTextFileSync(temporaryPath, text, { createNew: true, mode: OWNER_ONLY_FILE });
  Deno.renameSync(temporaryPath, path);
}

/** Runs `action` while holding the lock file, which the system frees if we are killed. */
export async function withLock<T>(path: string, action: () => T | Promise<T>): Promise<T> {
  createPrivateDirectory(dirname(path));
  const lock = Deno.openSync(path, { create: true, write: true, mode: OWNER_ONLY_FILE });
  try {
    await lock.lock(true);
    return await action();
  } finally {
    lock.close();
  }
}

/** Whether anything is at `path`. A path that cannot be examined counts, so that its reader says why. */
export function pathExists(path: string): boolean {
  try {
    Deno.lstatSync(path);
    return true;
  } catch (error) {
    return !isNotFoundError(error);
  }
}

/** Like {@link readTextFile}, for an untrusted file. Throws for a FIFO or over `maxBytes`. */
export function readBoundedTextFile(path: string, maxBytes: number): string | undefined {
  const info = ignoreNotFound(() => Deno.statSync(path));
  if (info === undefined) return undefined;
  if (!info.isFile) throw new Error("it is not a regular file");
  if (info.size > maxBytes) throw new Error(`it is larger than ${maxBytes / 1024} KiB`);
  return readTextFile(path);
}

/** Returns a string that changes with the regular file at `path`, or undefined if there is none. */
export function getFileStamp(path: string): string | undefined {
  const info = tryOrUndefined(() => Deno.statSync(path));
  return info?.isFile ? `${info.ino} ${info.size} ${info.mtime?.getTime()}` : undefined;
}
