import { runSubprocess } from "../platform/subprocess.ts";
import { escapeControlCharacters } from "../text/control_characters.ts";

const COMMAND_TIMEOUT_MS = 120_000;
const MAX_ERROR_LENGTH = 600;

/** Runs a host's program with `args`, and returns what it printed. Throws if it fails. */
export type HostProgram = (args: string[]) => Promise<string>;

/** Returns a function that runs `program` with `input` on its stdin. */
export function createHostProgram(program: string, input?: string): HostProgram {
  // In the home directory no project's settings apply. `--allow-run` lists `sh`, and no host.
  const script = 'cd; "$0" "$@" 2>&1; printf "\\n%s" $?';
  return async (args) => {
    const result = await runSubprocess("sh", ["-c", script, program, ...args], {
      input,
      timeoutMs: COMMAND_TIMEOUT_MS,
    });
    if ("failure" in result) throw new Error(result.failure.replace(/^sh/, () => program));
    const separatorIndex = result.stdout.lastIndexOf("\n");
    const exitCode = Number(result.stdout.slice(separatorIndex));
    const output = result.stdout.slice(0, separatorIndex);
    if (exitCode === 0) return output;
    const cause = escapeControlCharacters(
      output.trim().slice(-MAX_ERROR_LENGTH).replace(/\s+/g, " "),
    );
    throw new Error(`${program} ${args.join(" ")} exited with code ${exitCode}: ${cause}`);
  };
}
