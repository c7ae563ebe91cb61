import type { Invocation } from "../core/request.ts";
import { captureEnvironment } from "./environment.ts";

/** Returns this process's state, except stdin: reading that can block. */
export function captureProcessState(variableNames: readonly string[]): Omit<Invocation, "payload"> {
  return {
    args: Deno.args,
    workingDirectory: Deno.cwd(),
    environment: captureEnvironment(variableNames),
  };
}
