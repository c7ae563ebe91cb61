import { appendLines } from "../append_lines.ts";

/** The file that a Collector reads. A new one is owner-only; an existing one keeps its mode. */
export class OutputFile {
  readonly #file: Deno.FsFile;

  constructor(readonly path: string) {
    this.#file = Deno.openSync(path, { read: true, append: true, create: true, mode: 0o600 });
    if (!this.#file.statSync().isFile) {
      this.close();
      throw new Error(`${path} is not a regular file`);
    }
    // Exports with other cursor names may append to the same file.
    this.#file.lockSync(true);
  }

  /** Appends all of `line` or nothing. `beforeWrite` gets the minimum file size after the write. */
  append(line: string, beforeWrite: (size: number) => void): void {
    const { size } = this.#file.statSync();
    beforeWrite(size + new TextEncoder().encode(line).length);
    try {
      appendLines(this.#file, size, `${line}\n`);
      this.#file.syncDataSync();
    } catch (error) {
      this.#file.truncateSync(size);
      throw error;
    }
  }

  close(): void {
    this.#file.close();
  }
}
