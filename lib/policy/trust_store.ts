import * as v from "valibot";
import type { Paths } from "../config/table.ts";
import { getErrorMessage } from "../core/errors.ts";
import { parseJsonObject } from "../core/json.ts";
import { readTextFile, replacePrivateFile, withLock } from "../platform/files.ts";

const STORE_SCHEMA = v.object({
  version: v.literal(1),
  /** Keyed by the real path of the project's directory. */
  projects: v.record(v.string(), v.object({ digest: v.string(), trustedAt: v.string() })),
});

/** Returns the digest of the config that the user trusted in `paths.project`, if any. */
export function readTrustedDigest(paths: Paths): string | undefined {
  return readStore(paths).projects[Deno.realPathSync(paths.project)]?.digest;
}

/** Trusts the project's config with `digest` in place of any other, or none if it is undefined. */
export function writeTrustedDigest(paths: Paths, digest: string | undefined): Promise<void> {
  return withLock(`${paths.stateDirectory}/trust.lock`, () => {
    const store = readStore(paths);
    const project = Deno.realPathSync(paths.project);
    if (digest === undefined) delete store.projects[project];
    else store.projects[project] = { digest, trustedAt: new Date().toISOString() };
    replacePrivateFile(getStorePath(paths), `${JSON.stringify(store, null, 2)}\n`);
  });
}

function getStorePath({ stateDirectory }: Paths): string {
  return `${stateDirectory}/trust.json`;
}

function readStore(paths: Paths): v.InferOutput<typeof STORE_SCHEMA> {
  try {
    const text = readTextFile(getStorePath(paths));
    if (text === undefined) return { version: 1, projects: {} };
    const store = parseJsonObject(text);
    if (v.is(STORE_SCHEMA, store)) return store;
    throw new Error("it is not in format version 1; delete it, and run agent-sec trust again");
  } catch (error) {
    throw new Error(`Cannot read ${getStorePath(paths)}: ${getErrorMessage(error)}`);
  }
}
