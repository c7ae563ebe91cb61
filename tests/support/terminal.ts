import { join } from "pathe";
import { quoteShellWord } from "../../lib/text/shell_quote.ts";
import type { QwenFixture } from "./qwen.ts";

const TIMEOUT_MS = 90_000;

/** Qwen Code's own terminal interface, under util-linux's `script`. */
export class Terminal implements AsyncDisposable {
  readonly #child: Deno.ChildProcess;
  readonly #keys: WritableStreamDefaultWriter<Uint8Array>;
  readonly #closed: Promise<void>;
  readonly #groupFile: string;
  #screen = "";

  constructor(host: QwenFixture, prompt: string, env: Record<string, string>) {
    const qwen = [join(host.bin, "qwen"), "--yolo", "--prompt-interactive", prompt].map(
      quoteShellWord,
    );
    this.#groupFile = join(host.root, "terminal.pid");
    const setupCommand = `echo $$ >${quoteShellWord(this.#groupFile)}; stty cols 400 rows 100`;
    this.#child = new Deno.Command("script", {
      args: ["-qfec", `${setupCommand}; exec ${qwen.join(" ")}`, "/dev/null"],
      cwd: host.project,
      clearEnv: true,
      env: { ...host.env, TERM: "xterm", ...env },
      stdin: "piped",
      stdout: "piped",
      stderr: "null",
    }).spawn();
    this.#keys = this.#child.stdin.getWriter();
    this.#closed = this.#child.stdout.pipeThrough(new TextDecoderStream())
      .pipeTo(new WritableStream({ write: (text) => void (this.#screen += text) }));
  }

  /** Waits until the interface has shown `text`. */
  async waitForText(text: string): Promise<void> {
    for (const startTime = Date.now(); !this.#screen.includes(text);) {
      if (Date.now() - startTime > TIMEOUT_MS) {
        throw new Error(`Timed out waiting for: ${text}\n${this.#screen.slice(-3000)}`);
      }
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }

  async submitLine(line: string): Promise<void> {
    // Only the echo counts, not an earlier mention of the same words.
    this.#screen = "";
    await this.#keys.write(new TextEncoder().encode(line));
    await this.waitForText(line);
    // Qwen Code treats a carriage return directly after text as part of a paste.
    await new Promise((resolve) => setTimeout(resolve, 600));
    await this.#keys.write(new TextEncoder().encode("\r"));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#keys.close();
    // Qwen Code keeps writing after SIGHUP, so the terminal's whole process group is killed.
    Deno.kill(-Number(Deno.readTextFileSync(this.#groupFile)), "SIGKILL");
    await Promise.all([this.#child.status, this.#closed]);
  }
}
