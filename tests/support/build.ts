import { resolve } from "pathe";
import { pathExists } from "../../lib/platform/files.ts";
import { getHookPath } from "../../scripts/build/layout.ts";
import { DEFAULT_BUILD } from "../../scripts/toolchain/paths.ts";

/** Returns the directory of the extension under test: `AGENT_SEC_BUILD`, or else dist/extension. */
export function getBuildDirectory(): string {
  return resolve(Deno.env.get("AGENT_SEC_BUILD") || DEFAULT_BUILD);
}

export function requireBuild(): string {
  const extension = getBuildDirectory();
  if (pathExists(getHookPath(extension))) return extension;
  throw new Error(`Cannot test ${extension}: nothing is built there (run scripts/build.sh)`);
}
