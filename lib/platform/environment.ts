import type { Environment } from "../core/environment.ts";

/** Returns this process's values of the variables `names`, which it must be permitted to read. */
export function captureEnvironment(names: readonly string[]): Environment {
  return Object.fromEntries(names.map((name) => [name, Deno.env.get(name)]));
}
