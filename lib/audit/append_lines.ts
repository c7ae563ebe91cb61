const NEWLINE = 0x0a;

/** Appends `lines` in one write. `file` is open for reading and appending, and has about `size` bytes. */
export function appendLines(file: Deno.FsFile, size: number, lines: string): void {
  const lastByte = Uint8Array.of(NEWLINE);
  file.seekSync(Math.max(size - 1, 0), Deno.SeekMode.Start);
  file.readSync(lastByte);
  // A killed writer leaves its last line unterminated.
  const bytes = new TextEncoder().encode(lastByte[0] === NEWLINE ? lines : `\n${lines}`);
  if (file.writeSync(bytes) < bytes.length) throw new Error("no space is left on the disk");
}
