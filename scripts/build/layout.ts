import { join } from "pathe";
import { getExecutableName } from "../toolchain/paths.ts";

export function getHookPath(extension: string): string {
  return join(extension, "bin", getExecutableName("agent-sec-hook"));
}

export function getClientPath(extension: string): string {
  return join(extension, "bin/agent-sec-client");
}

export function getCliPath(extension: string): string {
  return join(extension, "bin", getExecutableName("agent-sec"));
}

/** Returns the sibling of `extension` that runs the same bundles with `deno run`. */
export function getDenoRunDirectory(extension: string): string {
  return `${extension}-deno-run`;
}
