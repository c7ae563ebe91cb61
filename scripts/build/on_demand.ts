import { join, resolve } from "pathe";
import { BUILD_DIRECTORY, ROOT } from "../toolchain/paths.ts";
import { runWithInheritedOutput } from "../toolchain/process.ts";

export function getBuildScriptPath(checkout: string): string {
  return join(checkout, "scripts/build.sh");
}

/** Builds a checkout with its own script, and returns the staged extension. */
export async function buildCheckout(checkout: string): Promise<string> {
  await runWithInheritedOutput("bash", [getBuildScriptPath(checkout)]);
  return join(checkout, BUILD_DIRECTORY);
}

/** Returns the absolute path of `directory`, or of a new build if it is undefined. */
export async function resolveOrBuild(directory: string | undefined): Promise<string> {
  return directory === undefined ? await buildCheckout(ROOT) : resolve(directory);
}
