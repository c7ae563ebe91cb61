import { tryOrUndefined } from "./files.ts";

/**
 * Opens one end of the FIFO at `path` without waiting for a peer. A read then returns null once the
 * FIFO has no writer, and a write throws once it has no reader. Throws if `path` is not a FIFO.
 */
export function openFifo(path: string, direction: "read" | "write"): Deno.FsFile {
  // An open for one direction blocks until the other direction is open.
  const bothEnds = Deno.openSync(path, { read: true, write: true });
  try {
    if (!bothEnds.statSync().isFifo) throw new Error(`${path} is not a FIFO`);
    return Deno.openSync(path, { [direction]: true });
  } finally {
    bothEnds.close();
  }
}

/** Returns true if a process reads the FIFO that `writeEnd` belongs to. It receives an empty line. */
export function hasReader(writeEnd: Deno.FsFile): boolean {
  return tryOrUndefined(() => writeEnd.writeSync(new TextEncoder().encode("\n"))) !== undefined;
}
