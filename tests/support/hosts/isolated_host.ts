import { join } from "pathe";
import { installNode } from "../../../scripts/toolchain/node.ts";
import type { ProcessResult } from "../../../scripts/toolchain/process.ts";
import { ExtensionFixture, type ProcessOptions } from "../contract.ts";
import type { HostDriver } from "./driver.ts";
import { type ScriptStep, startModelServer } from "./model_server.ts";
import { canIsolateNetwork, isolateCommand } from "./network_namespace.ts";

export interface HostRun extends ProcessResult {
  /** The result of each tool call as the model last received it, in order. */
  toolResults: string[];
  /** Returns true if `text` occurs in any request to the model. */
  didModelReceive(text: string): boolean;
}

/** A sandbox with a real host on its PATH. Every command runs in a loopback-only namespace. */
export class IsolatedHost extends ExtensionFixture {
  private constructor(readonly driver: HostDriver) {
    super();
    delete this.env.QWEN_HOME;
    Deno.removeSync(this.qwenHome);
    this.env.SHELL = "/bin/bash";
    driver.configure(this);
  }

  static async create(driver: HostDriver): Promise<IsolatedHost> {
    const [node, executable] = await Promise.all([installNode(), driver.install()]);
    const host = new IsolatedHost(driver);
    Deno.symlinkSync(node, join(host.bin, "node"));
    Deno.symlinkSync(executable, join(host.bin, driver.id));
    return host;
  }

  /** Runs the host headless on `prompt`, against a model that follows `script`. */
  runPrompt(
    prompt: string,
    script: ScriptStep[] = [],
    { args = [], ...call }: ProcessOptions & { args?: string[] } = {},
  ): Promise<HostRun> {
    const command = [this.driver.id, ...this.driver.getHeadlessArguments(prompt, args)];
    return this.runIsolated(command, script, call);
  }

  /** Runs `command`, which may start the host, whatever its exit code. */
  async runIsolated(
    command: string[],
    script: ScriptStep[] = [],
    call?: ProcessOptions,
  ): Promise<HostRun> {
    const socketPath = join(this.root, `${crypto.randomUUID().slice(0, 8)}.sock`);
    await using model = startModelServer(this.driver.protocol, script, socketPath);
    const outcome = await this.runProgram(
      ...isolateCommand(command, socketPath, [this.extension]),
      "",
      call,
    );
    const requests = JSON.stringify(model.requests);
    return {
      ...outcome,
      toolResults: model.toolResults,
      didModelReceive: (text) => requests.includes(JSON.stringify(text).slice(1, -1)),
    };
  }
}

/** Declares a test for each of `drivers`. It is skipped where network namespaces are unavailable. */
export function testOnHosts(
  drivers: HostDriver[],
  name: string,
  body: (host: IsolatedHost) => Promise<void>,
): void {
  const ignore = !canIsolateNetwork();
  for (const driver of drivers) {
    Deno.test(`${name} [${driver.id}]`, { ignore }, async () => {
      using host = await IsolatedHost.create(driver);
      await body(host);
    });
  }
}
