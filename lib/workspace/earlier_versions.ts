import { relative } from "pathe";
import type { Settings } from "../config/table.ts";
import { tryOrUndefined } from "../platform/files.ts";
import { listCheckpoints } from "./checkpoints/read.ts";
import { openCheckpointStore } from "./checkpoints/store.ts";
import { findWorkTreeRoot, GitRepository } from "./git.ts";
import { decodeSearchableText, readSearchableText } from "./searchable_text.ts";

const MAX_CHECKPOINT_COUNT = 20;
const MAX_GIT_PATH_COUNT = 8;

/** Yields the texts that `paths` had in recent checkpoints, in git's index and in the last commit. */
export async function* readEarlierVersions(
  paths: readonly string[],
  { settings, signal }: { settings: Settings; signal: AbortSignal },
): AsyncGenerator<{ path: string; text: string }> {
  if (paths.length === 0) return;
  const realPaths = new Set(
    paths.map((path) => tryOrUndefined(() => Deno.realPathSync(path)) ?? path),
  );
  const versions = tryOrUndefined(() => {
    const store = openCheckpointStore(settings);
    return listCheckpoints(store).checkpoints.flatMap(({ entries }) => entries)
      .flatMap((entry) =>
        entry.type === "file" && realPaths.has(entry.path)
          ? { path: entry.path, objectPath: store.getObjectPath(entry.sha256) }
          : []
      );
  });
  for (const { path, objectPath } of versions?.slice(0, MAX_CHECKPOINT_COUNT) ?? []) {
    yield { path, text: readSearchableText(objectPath) ?? "" };
  }
  for (const path of paths.slice(0, MAX_GIT_PATH_COUNT)) {
    const root = findWorkTreeRoot(path);
    if (root === undefined) continue;
    const git = new GitRepository(root, { environment: settings.environment, signal });
    for (const revision of [":0", "HEAD"]) {
      const bytes = await git.readBytes([
        "cat-file",
        "blob",
        `${revision}:${relative(root, path)}`,
      ]);
      if (bytes !== undefined) yield { path, text: decodeSearchableText(bytes) };
    }
  }
}
