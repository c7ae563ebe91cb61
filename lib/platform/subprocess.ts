import { decodeText } from "../text/decode.ts";
import { tryOrUndefined } from "./files.ts";

/** The programs that {@link runSubprocess} starts to kill the descendants of a subprocess. */
export const PROCESS_CONTROL_PROGRAMS: readonly string[] = ["pgrep", "pkill"];

/** With a scoped `--allow-run`, Deno spawns only if each of these is unset or empty in the child. */
export const LOADER_VARIABLES: readonly string[] = [
  "LD_LIBRARY_PATH",
  "LD_LIBRARY_PATH_64",
  "LD_PRELOAD",
  "LD_AUDIT",
  "LD_RUN_PATH",
  "LD_BIND_NOW",
  "LD_DEBUG",
  "LD_GOLD",
  "DYLD_LIBRARY_PATH",
  "DYLD_FALLBACK_LIBRARY_PATH",
  "DYLD_FRAMEWORK_PATH",
  "DYLD_FALLBACK_FRAMEWORK_PATH",
  "DYLD_INSERT_LIBRARIES",
];

const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;
/** How long stdout is read after the subprocess exits. A descendant may keep the pipe open. */
const DRAIN_TIMEOUT_MS = 200;

export interface SubprocessOptions {
  /** Written to stdin. */
  input?: string;
  timeoutMs: number;
  /** A deadline shared with other work, which has the effect of the timeout. */
  signal?: AbortSignal;
  /** Variables that override the inherited ones. */
  environment?: Readonly<Record<string, string>>;
  /** If false, the subprocess gets only `environment`. */
  inheritsEnvironment?: boolean;
  /** The subprocess is killed if it prints more than this. */
  maxOutputBytes?: number;
  /** If true, output that may be incomplete is a failure. */
  requiresEndOfOutput?: boolean;
}

/** `failure` never quotes the arguments or the output, which may contain scanned text. */
export type SubprocessResult<Output = string> = { stdout: Output } | { failure: string };

/** Like {@link runBinarySubprocess}, for a program that prints text. */
export async function runSubprocess(
  program: string,
  args: string[],
  options: SubprocessOptions,
): Promise<SubprocessResult> {
  const result = await runBinarySubprocess(program, args, options);
  if ("failure" in result) return result;
  const stdout = tryOrUndefined(() => decodeText(result.stdout));
  return stdout === undefined
    ? { failure: `${program} printed bytes that are not text` }
    : { stdout };
}

/** Runs `program` until it exits. On a timeout it is killed, with its descendants. */
export async function runBinarySubprocess(
  program: string,
  args: string[],
  options: SubprocessOptions,
): Promise<SubprocessResult<Uint8Array>> {
  const { input = "", timeoutMs, signal, environment, inheritsEnvironment = true } = options;
  const fail = (cause: string) => ({ failure: `${program} ${cause}` });
  if (signal?.aborted) return fail("was not started before the deadline");
  let child: Deno.ChildProcess;
  try {
    child = createCommand(program, args, {
      stdin: input === "" ? "null" : "piped",
      env: environment,
      clearEnv: !inheritsEnvironment,
    }).spawn();
  } catch (error) {
    return fail(error instanceof Deno.errors.NotFound ? "is not on PATH" : "could not be started");
  }
  // A write fails if the program exits without reading stdin. Only its exit code matters then.
  if (input !== "") new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const output = collectOutput(child.stdout, options.maxOutputBytes ?? MAX_OUTPUT_BYTES);
  const status = await raceTimeout(
    Promise.race([child.status, output.overflow]),
    timeoutMs,
    signal,
  );

  if (status === undefined || status === "overflow") {
    const limit = signal?.aborted
      ? "before the deadline"
      : `within ${(timeoutMs / 1000).toFixed(1)} s`;
    await killProcessTree(child);
    await output.stopReading();
    return fail(status === "overflow" ? "printed too much" : `did not answer ${limit}`);
  }
  const drainResult = await raceTimeout(
    Promise.race([output.overflow, output.endOfStream]),
    options.requiresEndOfOutput ? timeoutMs : DRAIN_TIMEOUT_MS,
  );
  const bytes = await output.stopReading();
  if (drainResult === "overflow") return fail("printed too much");
  if (drainResult === undefined && options.requiresEndOfOutput) return fail("did not close stdout");
  return status.success ? { stdout: bytes } : fail(`exited with code ${status.code}`);
}

function createCommand(
  program: string,
  args: string[],
  { stdin = "null", env, clearEnv }: Pick<Deno.CommandOptions, "stdin" | "env" | "clearEnv"> = {},
): Deno.Command {
  return new Deno.Command(program, {
    args,
    env: { ...env, ...Object.fromEntries(LOADER_VARIABLES.map((name) => [name, ""])) },
    clearEnv,
    stdin,
    stdout: "piped",
    stderr: "null",
  });
}

/** Returns the value of `promise`, or undefined once `timeoutMs` elapses or `signal` aborts. */
async function raceTimeout<T>(
  promise: Promise<T>,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<T | undefined> {
  const timeout = Promise.withResolvers<undefined>();
  const expire = () => timeout.resolve(undefined);
  const timer = setTimeout(expire, timeoutMs);
  signal?.addEventListener("abort", expire);
  try {
    return await Promise.race([promise, timeout.promise]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", expire);
  }
}

interface OutputCollector {
  endOfStream: Promise<"end">;
  /** Resolves if the stream exceeds its limit. */
  overflow: Promise<"overflow">;
  /** Cancels the stream, and returns the bytes read so far. */
  stopReading(): Promise<Uint8Array>;
}

function collectOutput(stream: ReadableStream<Uint8Array>, maxBytes: number): OutputCollector {
  const reader = stream.getReader();
  const overflow = Promise.withResolvers<"overflow">();
  const chunks: Uint8Array[] = [];

  async function readChunks(): Promise<void> {
    let byteCount = 0;
    for (let chunk; (chunk = (await reader.read()).value);) {
      byteCount += chunk.length;
      if (byteCount > maxBytes) return overflow.resolve("overflow");
      chunks.push(chunk);
    }
  }

  return {
    endOfStream: readChunks().then(() => "end"),
    overflow: overflow.promise,
    async stopReading() {
      await reader.cancel();
      return new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer());
    },
  };
}

/** Deno cannot put a child in its own process group, so descendants are found by parent id. */
async function killProcessTree(child: Deno.ChildProcess): Promise<void> {
  try {
    const processIds = [String(child.pid)];
    for (let parentIds = [...processIds]; parentIds.length > 0; processIds.push(...parentIds)) {
      const { stdout } = await createCommand("pgrep", ["-P", parentIds.join(",")]).output();
      parentIds = String.fromCharCode(...stdout).match(/\d+/g) ?? [];
    }
    await createCommand("pkill", ["-KILL", "-P", processIds.join(",")]).output();
  } catch {
    // Without procps the descendants keep running, but nothing waits for them.
  }
  try {
    child.kill("SIGKILL");
  } catch {
    // The child has already exited.
  }
  await child.status;
}
