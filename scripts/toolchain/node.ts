import { arch, platform } from "node:os";
import { join } from "pathe";
import { installFromNpm } from "./install.ts";
import { ROOT } from "./paths.ts";

/** The release of Qwen Code that the tests, the demo and the benchmark run. */
export const QWEN_CODE_VERSION = "0.35.1";

/** Installs the Node.js that `.node-version` names, and returns its executable's path. */
export async function installNode(): Promise<string> {
  const version = Deno.readTextFileSync(join(ROOT, ".node-version")).trim();
  const target = `${platform()}-${arch()}`;
  // The `node` package would fetch one of these from an install script, which npm may skip.
  const name = target === "darwin-arm64" ? `node-bin-${target}` : `node-${target}`;
  const modules = await installFromNpm(`node-${version}`, [`${name}@${version}`]);
  return join(modules, name, "bin/node");
}

/** Installs Qwen Code, and returns its package directory. */
export async function installQwenCode(): Promise<string> {
  const name = "@qwen-code/qwen-code";
  return join(
    await installFromNpm(`qwen-code-${QWEN_CODE_VERSION}`, [`${name}@${QWEN_CODE_VERSION}`]),
    name,
  );
}
