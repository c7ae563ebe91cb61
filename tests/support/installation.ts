import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { getCliPath } from "../../scripts/build/layout.ts";
import { requireSuccess } from "../../scripts/toolchain/process.ts";
import { generateToken } from "./credentials.ts";
import type { QwenFixture } from "./qwen.ts";

/** Runs the installed `agent-sec` and returns its stdout. Throws if it fails. */
export async function runInstalledCli(host: QwenFixture, ...args: string[]): Promise<string> {
  return requireSuccess(
    "agent-sec",
    await host.runProgram(getCliPath(host.installDirectory), args),
  );
}

/** Turns protection on, and checks that a real run keeps a secret from the model. */
export async function assertSecretIsRedacted(host: QwenFixture): Promise<void> {
  await runInstalledCli(host, "config", "set", "profile", "protect");
  const token = generateToken();
  const file_path = host.writeFile("settings.ini", `colour = teal\ntoken = ${token}\n`);
  const run = await host.runPrompt("Read it", [{ tool: "read_file", args: { file_path } }]);
  assertEquals(run.code, 0, run.stderr);
  assertStringIncludes(run.toolResults[0], "colour = teal");
  assert(!run.modelSaw(token), "The model received the token");
}
