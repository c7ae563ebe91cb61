// The wire format between hooks/client.sh and the server. The build copies the constants into it.
import type { Invocation } from "../core/request.ts";
import type { HookOutput } from "../runtime/handle_invocation.ts";

/** Larger events run one-shot: the server has one thread, and other sessions wait for it. */
export const MAX_PAYLOAD_BYTES = 3 * 1024 * 1024;

/** The client kills a server that sends nothing, not even a heartbeat, for this long. */
export const MAX_SILENT_SECONDS = 2;

/** With this exit code, a one-shot run tells the client to start the server. */
export const START_SERVER_EXIT_CODE = 75;

/** The FIFO pairs that clients reuse. Any other channel is named after its client's process id. */
export const POOLED_CHANNELS = ["a", "b", "c", "d", "e", "f", "g", "h"];

export const HEARTBEAT = "\n";

/** Tells the client to run the event one-shot. */
export const DECLINE = "-\n";

/**
 * Decodes a request, or returns undefined if `bytes` is only the start of one. Every field ends with
 * NUL: the number of header fields, the header, the payload. The header is the working directory, the
 * number of arguments, the arguments, and `NAME=VALUE` for each variable that is set.
 */
export function decodeRequest(bytes: Uint8Array): Invocation | undefined {
  if (bytes.at(-1) !== 0) return undefined;
  const fields: Uint8Array[] = [];
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(0, start);
    fields.push(bytes.subarray(start, end));
  }
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  if (fields.length !== Number(decoder.decode(fields[0])) + 2) return undefined;

  const [workingDirectory, argumentCount, ...rest] = fields.slice(1, -1)
    .map((field) => decoder.decode(field));
  const args = rest.splice(0, Number(argumentCount));
  const environment = Object.fromEntries(rest.map((entry) => entry.split(/=(.*)/s, 2)));
  return { workingDirectory, args, environment, payload: fields.at(-1)! };
}

/** Returns `!LINE` for each line of `stderr`, then a line `=BYTE_COUNT`, then `stdout`. */
export function encodeResponse({ stdout, stderr }: HookOutput): string {
  const diagnostics = stderr.split("\n").slice(0, -1).map((line) => `!${line}\n`).join("");
  return `${diagnostics}=${new TextEncoder().encode(stdout).length}\n${stdout}`;
}
