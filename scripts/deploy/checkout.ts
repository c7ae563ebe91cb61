import { rmSync } from "node:fs";
import { join } from "pathe";
import { EXTENSION_NAME } from "../../lib/hosts/qwen/installation.ts";
import { readManifest } from "../build/manifest.ts";

/** Moves the built files into `checkout`, so that Qwen Code can still update it from git. */
export function completeCheckout(build: string, checkout: string): string {
  for (const name of ["bin", "commands"]) {
    rmSync(join(checkout, name), { recursive: true, force: true });
    Deno.renameSync(join(build, name), join(checkout, name));
  }
  return `Completed ${EXTENSION_NAME} ${readManifest(checkout).version}`;
}
