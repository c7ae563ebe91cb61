import type { JsonObject } from "../../lib/core/json.ts";
import { getCliPath } from "../build/layout.ts";
import { getHookCommandLine } from "../build/manifest.ts";
import { type ExtensionFixture, HOST_ENVIRONMENT } from "../../tests/support/contract.ts";

/** The command line, stdin and environment of one timed process. */
export interface Invocation {
  program: string;
  args: string[];
  stdin?: string;
  env?: Record<string, string>;
}

export interface BenchmarkCase {
  name: string;
  /** The host starts hooks through a shell; users start commands directly. Selects the baseline. */
  launchMode: "hook" | "direct";
  /** Prepares `fixture` and returns one invocation per input. The rounds cycle through them. */
  prepare(fixture: ExtensionFixture): Invocation[] | Promise<Invocation[]>;
  /** Stdout must match this, so that no error or early exit is timed. */
  expectedOutput: RegExp;
  /** Runs in only a tenth of the rounds. */
  isSlow?: true;
  /** Another tool, which does not depend on our runtime. */
  isPeer?: true;
  /** The maximum median, as a multiple of the baseline's median or in milliseconds. */
  target?: { ratio: number } | { ms: number };
  /** The names of the peers' cases that do the same work. */
  peerNames?: string[];
}

/** Thrown by `prepare` when a peer is not installed and cannot be. */
export class PeerUnavailableError extends Error {}

/** Returns the invocation of the manifest's command for `event`. */
export function createHookInvocation(
  fixture: ExtensionFixture,
  event: JsonObject,
  isAsync = false,
): Invocation {
  const hook = fixture.getManifestHook(event, isAsync);
  const [program, args] = getHookCommandLine(hook, fixture.extension);
  const env = { ...HOST_ENVIRONMENT, ...hook.env };
  return { program, args, env, stdin: fixture.serializeEvent(event) };
}

export function createCliInvocation(
  fixture: ExtensionFixture,
  args: string[],
  stdin?: string,
): Invocation {
  return { program: getCliPath(fixture.extension), args, stdin };
}
