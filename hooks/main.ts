import { ENVIRONMENT_VARIABLES } from "../lib/hosts/variables.ts";
import { getExecutablePath } from "../lib/platform/executables.ts";
import { captureProcessState } from "../lib/platform/invocation.ts";
import {
  readStandardInputBytes,
  writeStandardError,
  writeStandardOutput,
} from "../lib/platform/stdio.ts";
import { namesDisabledHook } from "../lib/runtime/disabled_hook.ts";
import { handleInvocation } from "../lib/runtime/handle_invocation.ts";
import { handleFallback } from "../lib/server/fallback.ts";
import { START_SERVER_EXIT_CODE } from "../lib/server/protocol.ts";
import { runServer } from "../lib/server/server.ts";

// `agent-sec-hook [HOOK]`: one event on stdin, at most one JSON object on stdout, exit code 0.
// Only client.sh passes `--from-client DIRECTORY` before those arguments, or `--serve DIRECTORY`.

async function main(): Promise<number> {
  // Stack traces are never shown, and collecting one makes every missing file cost more.
  Reflect.set(Error, "stackTraceLimit", 0);
  const [mode, directory, ...args] = Deno.args;
  if (mode === "--serve") {
    await runServer(directory, Deno.stdin, getExecutablePath("agent-sec-hook"));
    return 0;
  }
  const processState = captureProcessState(ENVIRONMENT_VARIABLES);
  if (mode !== "--from-client" && await namesDisabledHook(processState)) {
    writeStandardOutput("{}\n");
    return 0;
  }
  const invocation = { ...processState, payload: readStandardInputBytes() };
  const { stdout, stderr, shouldStartServer } = mode === "--from-client"
    ? await handleFallback({ ...invocation, args }, directory)
    : { ...await handleInvocation(invocation), shouldStartServer: false };
  writeStandardError(stderr);
  writeStandardOutput(stdout);
  return shouldStartServer ? START_SERVER_EXIT_CODE : 0;
}

// Exiting also frees us from a pipe that a child of a hung agent-sec-cli still holds.
main().then(Deno.exit, () => Deno.exit(0));
