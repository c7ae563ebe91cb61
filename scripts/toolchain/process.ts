import { basename } from "pathe";
import { getErrorMessage } from "../../lib/core/errors.ts";
import { findOnPath } from "../../lib/platform/find_on_path.ts";
import { IS_WINDOWS } from "./paths.ts";

export interface ProcessResult {
  code: number;
  stdout: string;
  stderr: string;
}

export interface RunOptions
  extends Pick<Deno.CommandOptions, "cwd" | "env" | "clearEnv" | "signal"> {
  stdin?: string | Uint8Array;
}

/** Runs `program` until it exits, and returns its exit code and output. */
export async function runProcess(
  program: string,
  args: string[],
  { stdin = "", ...options }: RunOptions = {},
): Promise<ProcessResult> {
  const child = new Deno.Command(program, {
    ...options,
    args,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // A program may exit without reading its input.
  const stdinWritten = new Blob([stdin as BlobPart]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), stdinWritten]);
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Runs `program` and returns its stdout. Throws if the exit code is not 0. */
export async function captureOutput(
  program: string,
  args: string[],
  options?: RunOptions,
): Promise<string> {
  return requireSuccess(basename(program), await runProcess(program, args, options));
}

/** Returns `stdout`. Throws an error that names the program `name` if `code` is not 0. */
export function requireSuccess(name: string, { code, stdout, stderr }: ProcessResult): string {
  if (code === 0) return stdout;
  throw new Error(`${name} exited with ${code}\n${stderr}${stdout}`.trimEnd());
}

/** Runs `program` with this process's stdout and stderr. Throws if the exit code is not 0. */
export async function runWithInheritedOutput(
  program: string,
  args: string[],
  options?: Omit<RunOptions, "stdin">,
): Promise<void> {
  const { code } = await new Deno.Command(program, { ...options, args, stdin: "null" }).spawn()
    .status;
  if (code !== 0) throw new Error(`${[basename(program), ...args].join(" ")} exited with ${code}`);
}

/** Returns the path of `name` on PATH. On Windows it has a suffix, `.cmd` for npm's programs. */
export function findExecutable(name: string): string | undefined {
  const names = IS_WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name];
  return names.map((each) => findOnPath(each, { PATH: Deno.env.get("PATH") })).find(Boolean);
}

/** Runs `body`. On an error, prints "Cannot ACTION: CAUSE" without a stack trace and exits 1. */
export async function runScript(action: string, body: () => void | Promise<void>): Promise<void> {
  try {
    await body();
  } catch (error) {
    console.error(`Cannot ${action}: ${getErrorMessage(error)}`);
    Deno.exit(1);
  }
}
