import { readdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "pathe";
import { ignoreNotFound } from "../../lib/platform/files.ts";

const SYSTEM_PATH = "/usr/bin:/bin";

/** A temporary home and project directory, removed on disposal. */
export class Sandbox implements Disposable {
  readonly root = resolve(Deno.realPathSync(Deno.makeTempDirSync({ prefix: "agent-sec-" })));
  // The spaces make every test prove that paths are quoted.
  readonly home = join(this.root, "my home");
  readonly project = join(this.home, "my project");
  readonly qwenHome = join(this.home, ".qwen");
  /** Where config.jsonc, the ledger and the audit log are stored. */
  readonly stateDirectory = join(this.qwenHome, "agent-sec");
  /** First on PATH, for fake programs. */
  readonly bin = join(this.root, "bin");
  /** The whole environment of whatever runs here. Nothing is inherited. */
  readonly env: Record<string, string> = {
    PATH: `${this.bin}:${SYSTEM_PATH}`,
    HOME: this.home,
    QWEN_HOME: this.qwenHome,
    TMPDIR: join(this.root, "tmp"),
    LANG: "C.UTF-8",
    NO_COLOR: "1",
  };

  constructor() {
    for (const directory of [this.project, this.qwenHome, this.bin, this.env.TMPDIR]) {
      Deno.mkdirSync(directory, { recursive: true });
    }
  }

  /** Writes a file, relative to the project unless the path is absolute, and returns its path. */
  writeFile(path: string, content: string | Uint8Array, mode?: number): string {
    const file = resolve(this.project, path);
    Deno.mkdirSync(dirname(file), { recursive: true });
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    Deno.writeFileSync(file, bytes, { mode });
    return file;
  }

  /** Writes the user's config.jsonc. */
  writeConfig(settings: Record<string, unknown>): void {
    Deno.mkdirSync(this.stateDirectory, { recursive: true, mode: 0o700 });
    this.writeFile(join(this.stateDirectory, "config.jsonc"), JSON.stringify(settings), 0o600);
  }

  /** Returns the text of every file under `directory`, by path, except the server's own. */
  readFiles(directory: string = this.stateDirectory): Record<string, string> {
    const serverRoot = `${this.stateDirectory}/server/`;
    const entries = ignoreNotFound(() => readdirSync(directory, { recursive: true })) ?? [];
    const paths = entries.map((entry) => join(directory, String(entry))).sort();
    return Object.fromEntries(
      paths.filter((path) => !path.startsWith(serverRoot) && Deno.lstatSync(path).isFile)
        .map((path) => [path, Deno.readTextFileSync(path)]),
    );
  }

  [Symbol.dispose](): void {
    // An asynchronous hook may still be writing.
    for (let remainingAttempts = 50;; remainingAttempts--) {
      try {
        return rmSync(this.root, { recursive: true, force: true });
      } catch (error) {
        if (remainingAttempts === 0) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
      }
    }
  }
}
