import { fileURLToPath } from "node:url";
import { join, resolve } from "pathe";

export const ROOT = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/** The directory of everything that the scripts download. It is safe to delete. */
export const TOOLCHAIN = join(ROOT, ".toolchain");

/** Where a checkout stages the extension, unless told otherwise. */
export const BUILD_DIRECTORY = "dist/extension";
export const DEFAULT_BUILD = join(ROOT, BUILD_DIRECTORY);

export const IS_WINDOWS = Deno.build.os === "windows";

/** Returns the file name of the program `name` on this operating system. */
export function getExecutableName(name: string): string {
  return IS_WINDOWS ? `${name}.exe` : name;
}
