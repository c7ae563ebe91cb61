import { cpSync } from "node:fs";
import { assert, assertEquals } from "@std/assert";
import { join } from "pathe";
import { type JsonObject, parseJsonObject } from "../../lib/core/json.ts";
import type { CommandHook } from "../../lib/hosts/qwen/hook_config.ts";
import { EXTENSION_NAME } from "../../lib/hosts/qwen/installation.ts";
import {
  getClientPath,
  getCliPath,
  getDenoRunDirectory,
  getHookPath,
} from "../../scripts/build/layout.ts";
import { getHookCommandLine, readManifest } from "../../scripts/build/manifest.ts";
import { QWEN_CODE_VERSION } from "../../scripts/toolchain/node.ts";
import { findExecutable, type ProcessResult, runProcess } from "../../scripts/toolchain/process.ts";
import { requireBuild } from "./build.ts";
import { CAPTURED_CWD, loadEvent } from "./payloads.ts";
import { Sandbox } from "./sandbox.ts";

/** The JSON object that a hook prints. */
export interface HookResponse {
  decision?: string;
  reason?: string;
  continue?: boolean;
  stopReason?: string;
  systemMessage?: string;
  hookSpecificOutput?: {
    hookEventName: string;
    permissionDecision?: string;
    permissionDecisionReason?: string;
    additionalContext?: string;
    updatedInput?: JsonObject;
    updatedToolOutput?: { llmContent: unknown };
  };
}

export interface ProcessOptions {
  /** Added to the sandbox's environment. */
  env?: Record<string, string>;
  /** Defaults to the sandbox's project directory. */
  cwd?: string;
}

/** Qwen Code sets this for its hooks. A call's `env` overrides it. */
export const HOST_ENVIRONMENT = { QWEN_CODE_STARTUP_VERSION: QWEN_CODE_VERSION };

type ProcessInput = JsonObject | string | Uint8Array;

/** A sandbox, and a built extension to run in it. */
export class ExtensionFixture extends Sandbox {
  /** The directory into which Qwen Code installs the extension. */
  readonly installDirectory = join(this.qwenHome, "extensions", EXTENSION_NAME);

  /** Whether `sendEvent` starts the server first. Otherwise the first event runs one-shot. */
  startsServerFirst = false;
  #serverStart: Promise<void> | undefined;

  constructor(readonly extension: string = requireBuild()) {
    super();
  }

  /** Copies the build to `installDirectory`, with a symbolic link in place of `bin`. */
  linkExtension(): void {
    Deno.mkdirSync(this.installDirectory, { recursive: true });
    for (const { name } of Deno.readDirSync(this.extension)) {
      const [source, target] = [join(this.extension, name), join(this.installDirectory, name)];
      if (name === "bin") Deno.symlinkSync(source, target);
      else cpSync(source, target, { recursive: true });
    }
  }

  /** Sends `event` to the manifest's synchronous command for it, as the host does. */
  async sendEvent(event: JsonObject, call?: ProcessOptions): Promise<HookResponse> {
    if (this.startsServerFirst) await (this.#serverStart ??= this.startServer(call));
    return parseResponse(await this.runManifest(this.getManifestHook(event, false), event, call));
  }

  /** Sends the client an event that no guard handles, which starts the server and stores nothing. */
  async startServer(call?: ProcessOptions): Promise<void> {
    const event = loadEvent("SessionStart-startup");
    parseResponse(await this.runProgram(getClientPath(this.extension), [], event, call));
  }

  /** Sends `event` to the manifest's asynchronous command for it, and waits for its exit. */
  async forwardEvent(event: JsonObject, call?: ProcessOptions): Promise<HookResponse> {
    return parseResponse(await this.runManifest(this.getManifestHook(event, true), event, call));
  }

  /** Runs `agent-sec-hook ARGS` on an event, or on raw text or bytes. */
  async runHook(
    args: string[],
    input: ProcessInput,
    call?: ProcessOptions,
  ): Promise<ProcessResult & { response: HookResponse }> {
    const env = { ...HOST_ENVIRONMENT, ...call?.env };
    const outcome = await this.runProgram(getHookPath(this.extension), args, input, {
      ...call,
      env,
    });
    return { ...outcome, response: parseResponse(outcome) };
  }

  /** Runs `agent-sec ARGS`, whatever its exit code. */
  runCli(
    args: string[],
    call: ProcessOptions & { stdin?: string | Uint8Array } = {},
  ): Promise<ProcessResult> {
    return this.runProgram(getCliPath(this.extension), args, call.stdin ?? "", call);
  }

  /** Returns the manifest's only synchronous hook for an event, or its asynchronous one. */
  getManifestHook({ hook_event_name: name }: JsonObject, isAsync: boolean): CommandHook {
    const hooks = (readManifest(this.extension).hooks[String(name)] ?? [])
      .flatMap((group) => group.hooks)
      .filter((hook) => Boolean(hook.async) === isAsync);
    assertEquals(hooks.length, 1, `The manifest needs one such hook for ${name}`);
    return hooks[0];
  }

  /** Returns `event` as JSON, with `cwd` in place of the directory that it was captured in. */
  serializeEvent(event: JsonObject, cwd: string = this.project): string {
    return JSON.stringify(event.cwd === CAPTURED_CWD ? { ...event, cwd } : event);
  }

  private runManifest(
    hook: CommandHook,
    event: JsonObject,
    call?: ProcessOptions,
  ): Promise<ProcessResult> {
    const [shell, args] = getHookCommandLine(hook, this.extension);
    const env = { ...HOST_ENVIRONMENT, ...call?.env, ...hook.env };
    return this.runProgram(findExecutable(shell)!, args, event, { ...call, env });
  }

  /** Runs any program in the sandbox, whatever its exit code. */
  runProgram(
    program: string,
    args: string[],
    input: ProcessInput = "",
    call: ProcessOptions = {},
  ): Promise<ProcessResult> {
    const { cwd = this.project, env } = call;
    const isRaw = typeof input === "string" || input instanceof Uint8Array;
    const stdin = isRaw ? input : this.serializeEvent(input, cwd);
    return runProcess(program, args, { cwd, stdin, clearEnv: true, env: { ...this.env, ...env } });
  }
}

function parseResponse({ code, stdout, stderr }: ProcessResult): HookResponse {
  assertEquals(code, 0, `A hook must exit 0. stderr: ${stderr}`);
  const response = parseJsonObject(stdout);
  assert(response, `A hook prints exactly one JSON object, not: ${stdout}${stderr}`);
  return response;
}

type ContractTestBody = (fixture: ExtensionFixture) => void | Promise<void>;

/**
 * Declares a test twice: on the compiled binaries with the server handling every event, and on
 * their bundles under `deno run` with the server turned off.
 */
export function testContract(name: string, body: ContractTestBody): void {
  testWithServer(name, body);
  testUnderDenoRun(name, body);
}

/**
 * Like {@link testContract}, for behaviour that depends on neither the transport nor the runtime.
 * The second run is declared only if `AGENT_SEC_TEST_ALL` is set.
 */
export function testCompiled(name: string, body: ContractTestBody): void {
  testWithServer(name, body);
  if (Deno.env.get("AGENT_SEC_TEST_ALL")) testUnderDenoRun(name, body);
}

function testWithServer(name: string, body: ContractTestBody): void {
  Deno.test(`${name} [compiled, server]`, async () => {
    using fixture = new ExtensionFixture();
    fixture.startsServerFirst = true;
    await body(fixture);
  });
}

function testUnderDenoRun(name: string, body: ContractTestBody): void {
  Deno.test(`${name} [deno run, one-shot]`, async () => {
    using fixture = new ExtensionFixture(getDenoRunDirectory(requireBuild()));
    fixture.env.AGENT_SEC_SERVER = "false";
    await body(fixture);
  });
}
