import { resolve } from "pathe";
import {
  INSTALL_COMMAND,
  requireSupportedQwen,
  type RunExtensionsCommand,
} from "../../lib/hosts/qwen/install.ts";
import { pathExists } from "../../lib/platform/files.ts";
import { findExecutable, runProcess } from "../toolchain/process.ts";

/** Finds Qwen Code as `QWEN_BIN`, or `qwen` on PATH. Throws if it is missing or too old. */
export async function findQwen(): Promise<RunExtensionsCommand> {
  const name = Deno.env.get("QWEN_BIN") || "qwen";
  const qwen = /[\\/]/.test(name) ? resolve(name) : findExecutable(name);
  if (qwen === undefined || !pathExists(qwen)) {
    throw new Error(`${name} was not found: run ${INSTALL_COMMAND}, or set QWEN_BIN`);
  }
  return await requireSupportedQwen((args) => runQwen(qwen, args));
}

/** Returns the stdout of `qwen ARGS`. On failure, throws all of its output as one line. */
async function runQwen(qwen: string, args: string[]): Promise<string> {
  const { code, stdout, stderr } = await runProcess(qwen, args, {
    // `update` has no --consent, and asks for it if the extension's commands have changed.
    stdin: args[1] === "update" ? "y\n" : "",
    env: { NO_COLOR: "1" },
  });
  if (code === 0) return stdout;
  const output = `${stdout}\n${stderr}`.trim().replace(/\s*\n\s*/g, " ");
  throw new Error(`qwen ${args.slice(0, 2).join(" ")} failed: ${output}`);
}
