import { utf16fromString } from "@exodus/bytes/utf16.js";
import { localize, type Localized } from "../core/localized.ts";
import { MEMO_MESSAGES, type MemoMessages } from "../messages/memo.ts";
import { ignoreNotFound } from "../platform/files.ts";
import { decodeText, getTextEncoding } from "../text/decode.ts";
import { MEMO_DIRECTORY, SLOT_DIRECTORY } from "./layout.ts";

const MAX_FILE_MIB = 4;

/** A Memo file that is unsafe or impossible to read or write. */
export class MemoFileError extends Error {
  readonly reason: Localized;

  constructor(file: string, kind: keyof MemoMessages["fileErrors"]) {
    super(`Cannot use ${MEMO_DIRECTORY}/${file}: ${MEMO_MESSAGES.en.fileErrors[kind]}`);
    this.reason = localize((language) => MEMO_MESSAGES[language].fileErrors[kind]);
  }
}

/** Runs `action` on the open `file`, which must be a regular file reached without any link. */
export function withMemoFile<T>(
  memoDirectory: string,
  file: string,
  access: Deno.OpenOptions,
  action: (handle: Deno.FsFile, info: Deno.FileInfo) => T,
): T {
  const expected = statMemoEntry(memoDirectory, file);
  if (!expected.isFile) throw new MemoFileError(file, "irregular");
  // A hard link gives a file from elsewhere a second name in the Memo.
  if ((expected.nlink ?? 1) > 1) throw new MemoFileError(file, "link");
  if (expected.size > MAX_FILE_MIB * 2 ** 20) throw new MemoFileError(file, "oversized");
  const handle = openFile(memoDirectory, file, access);
  try {
    // Deno has no O_NOFOLLOW, so compare the inode with the one that was checked.
    const info = handle.statSync();
    if (info.ino !== expected.ino) throw new MemoFileError(file, "replaced");
    return action(handle, info);
  } finally {
    handle.close();
  }
}

function openFile(memoDirectory: string, file: string, access: Deno.OpenOptions): Deno.FsFile {
  try {
    return Deno.openSync(`${memoDirectory}/${file}`, { read: true, ...access });
  } catch (error) {
    if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
    throw new MemoFileError(file, "forbidden");
  }
}

/** Returns the info of `file`. Throws if it, or a parent up to `memoDirectory`, is a symlink. */
export function statMemoEntry(memoDirectory: string, file: string): Deno.FileInfo {
  let path = memoDirectory;
  let info = Deno.lstatSync(path);
  for (const segment of file.split("/")) {
    if (!info.isSymlink) info = Deno.lstatSync(path += `/${segment}`);
  }
  if (info.isSymlink) throw new MemoFileError(file, "link");
  return info;
}

/** Reads up to `size` bytes from the start of `handle`. */
export function readFileStart(handle: Deno.FsFile, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  handle.seekSync(0, Deno.SeekMode.Start);
  return bytes.subarray(0, handle.readSync(bytes) ?? 0);
}

/** Returns the text of `file`, without its byte order mark and with `\n` for every line ending. */
export function readMemoFile(memoDirectory: string, file: string): string {
  const bytes = withMemoFile(
    memoDirectory,
    file,
    {},
    (handle, { size }) => readFileStart(handle, size),
  );
  return decodeMemoBytes(file, bytes).replace(/\r\n?/g, "\n");
}

/** Decodes the `bytes` of `file`, or throws {@link MemoFileError} if they are not valid text. */
export function decodeMemoBytes(file: string, bytes: Uint8Array): string {
  try {
    return decodeText(bytes);
  } catch {
    throw new MemoFileError(file, "encoding");
  }
}

/** Encodes `text` in the encoding of the file that contains `fileBytes`. */
export function encodeMemoText(text: string, fileBytes: Uint8Array): Uint8Array {
  const encoding = getTextEncoding(fileBytes);
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  return utf16fromString(text, encoding === "utf-16le" ? "uint8-le" : "uint8-be") as Uint8Array;
}

/** Returns the `.md` entries of `directory`, sorted by name, or none if it is a symlink. */
export function listMarkdownEntries(memoDirectory: string, directory: string): Deno.DirEntry[] {
  const path = `${memoDirectory}/${directory}`;
  if (!ignoreNotFound(() => Deno.lstatSync(path).isDirectory)) return [];
  return [...Deno.readDirSync(path)]
    .filter(({ name }) => name.endsWith(".md"))
    .sort((a, b) => a.name < b.name ? -1 : 1);
}

/** Returns the names of the agents that have a slot. */
export function listSlots(memoDirectory: string): string[] {
  return listMarkdownEntries(memoDirectory, SLOT_DIRECTORY)
    .filter(({ isFile }) => isFile)
    .map(({ name }) => name.slice(0, -".md".length));
}
