import type { Invocation } from "../core/request.ts";
import { openFifo } from "../platform/fifo.ts";
import { tryOrUndefined } from "../platform/files.ts";
import { decodeRequest, HEARTBEAT, MAX_PAYLOAD_BYTES, POOLED_CHANNELS } from "./protocol.ts";

const INITIAL_BUFFER_BYTES = 8 * 1024;
/** Leaves room for the header, which the system's limit on the environment bounds. */
const MAX_REQUEST_BYTES = 2 * MAX_PAYLOAD_BYTES;
/** Any pipe takes this much without blocking. */
const SYNCHRONOUS_WRITE_BYTES = 2048;

/** The server's ends of the two FIFOs that carry one event. */
export class Connection {
  readonly #input: Deno.FsFile;
  readonly #output: Deno.FsFile;
  readonly #lockPath: string | undefined;
  #isResponding = false;
  #isDrained = false;

  /** Opens the FIFOs of `channel` in `directory`. Throws if the client has removed them. */
  constructor(directory: string, channel: string) {
    const path = `${directory}/${channel}`;
    this.#lockPath = POOLED_CHANNELS.includes(channel) ? `${path}.lock` : undefined;
    this.#input = openFifo(`${path}.in`, "read");
    try {
      this.#output = openFifo(`${path}.out`, "write");
    } catch (error) {
      this.#input.close();
      throw error;
    }
    if (this.#lockPath !== undefined) return;
    for (const suffix of [".in", ".out"]) tryOrUndefined(() => Deno.removeSync(path + suffix));
  }

  /** Throws if the client exits before it has sent the whole request. */
  async readRequest(): Promise<Invocation> {
    let buffer = new Uint8Array(INITIAL_BUFFER_BYTES);
    for (let length = 0; length < MAX_REQUEST_BYTES;) {
      if (length === buffer.length) {
        const largerBuffer = new Uint8Array(4 * length);
        largerBuffer.set(buffer);
        buffer = largerBuffer;
      }
      const count = await this.#input.read(buffer.subarray(length));
      if (count === null) break;
      length += count;
      const request = decodeRequest(buffer.subarray(0, length));
      if (request) return request;
    }
    throw new Error("Cannot read the request: it is truncated or too large");
  }

  sendHeartbeat(): void {
    if (this.#isResponding) return;
    tryOrUndefined(() => this.#output.writeSync(new TextEncoder().encode(HEARTBEAT)));
  }

  /** Writes `text`, without blocking other requests if the client does not read it. */
  async respond(text: string): Promise<void> {
    this.#isResponding = true;
    const bytes = new TextEncoder().encode(text);
    let written = this.#output.writeSync(bytes.subarray(0, SYNCHRONOUS_WRITE_BYTES));
    while (written < bytes.length) written += await this.#output.write(bytes.subarray(written));
  }

  /** Waits for the byte by which the client confirms that it has read the whole response. */
  async waitForRelease(): Promise<void> {
    this.#isDrained = await this.#input.read(new Uint8Array(2)) === 1;
  }

  /** A pooled channel that may still hold data stays locked, so that no other client reads it. */
  close(): void {
    this.#input.close();
    this.#output.close();
    const lockPath = this.#lockPath;
    if (lockPath !== undefined && this.#isDrained) tryOrUndefined(() => Deno.removeSync(lockPath));
  }
}
