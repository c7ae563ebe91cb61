import type { Environment } from "../core/environment.ts";
import { pathExists } from "./files.ts";

/** Returns the first file called `name` in a directory of the `PATH` of `environment`. */
export function findOnPath(name: string, environment: Environment): string | undefined {
  return (environment.PATH ?? "")
    .split(Deno.build.os === "windows" ? ";" : ":")
    .filter((directory) => directory !== "")
    .map((directory) => `${directory}/${name}`)
    .find(pathExists);
}
