import { sha256 as incrementalSha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** Larger files are streamed, and are too large to scan. */
export const MAX_BUFFERED_FILE_BYTES = 16 * 1024 * 1024;
const CHUNK_BYTES = 1024 * 1024;

export async function sha256(content: Uint8Array | string): Promise<string> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource)));
}

interface SizedFile {
  path: string;
  size: number;
}

/** Returns the SHA-256 of each of `files`, with a bounded number of bytes in memory. */
export async function hashFiles(files: readonly SizedFile[]): Promise<string[]> {
  const hashes: Promise<string>[] = [];
  let pendingByteCount = 0;
  for (const file of files) {
    if ((pendingByteCount += file.size) > MAX_BUFFERED_FILE_BYTES) {
      await Promise.all(hashes);
      pendingByteCount = file.size;
    }
    const isStreamed = file.size > MAX_BUFFERED_FILE_BYTES;
    hashes.push(
      isStreamed ? Promise.resolve(hashStream(file.path)) : sha256(readFileBytes(file)),
    );
  }
  return Promise.all(hashes);
}

/** Reads the file unless `size` is 0: files under /proc report that size, and some never end. */
export function readFileBytes({ path, size }: SizedFile): Uint8Array {
  return size === 0 ? new Uint8Array() : Deno.readFileSync(path);
}

/** Hashes `path` incrementally, which WebCrypto cannot do. */
function hashStream(path: string): string {
  const hash = incrementalSha256.create();
  const chunk = new Uint8Array(CHUNK_BYTES);
  const file = Deno.openSync(path);
  try {
    for (let count; (count = file.readSync(chunk)) !== null;) hash.update(chunk.subarray(0, count));
  } finally {
    file.close();
  }
  return bytesToHex(hash.digest());
}
