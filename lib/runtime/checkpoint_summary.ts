import type { GuardContext } from "../guards/guard.ts";
import { CHECKPOINT_MESSAGES } from "../messages/checkpoints.ts";
import { getCliCommand } from "../platform/executables.ts";
import { pathExists } from "../platform/files.ts";
import { DELETION_CHECKPOINTS } from "../session/lists.ts";
import { formatPathList } from "../workspace/checkpoints/format.ts";
import { listFilePaths } from "../workspace/checkpoints/manifest.ts";
import { pruneCheckpoints } from "../workspace/checkpoints/prune.ts";
import { readCheckpoint } from "../workspace/checkpoints/read.ts";
import { openCheckpointStore } from "../workspace/checkpoints/store.ts";

/** Describes the saved files that this turn's calls did delete. A declined call deletes none. */
export async function describeDeletions(context: GuardContext): Promise<string | undefined> {
  const { session, settings, redactor } = context;
  const items = session.takeItems(DELETION_CHECKPOINTS);
  if (items.length === 0) return undefined;
  const store = openCheckpointStore(settings);
  const checkpoints = items.flatMap(({ id }) => readCheckpoint(store, id) ?? []);
  // A later checkpoint of the same path replaces an earlier one.
  const idsByPath = new Map(
    checkpoints.flatMap(({ id, entries }) =>
      listFilePaths(entries.filter(({ isDeleted }) => isDeleted))
        .filter((path) => !pathExists(path)).map((path) => [path, id])
    ),
  );
  if (idsByPath.size === 0) return undefined;
  const ids = [...new Set(idsByPath.values())];
  const names = formatPathList([...idsByPath.keys()], checkpoints[0].project);
  return CHECKPOINT_MESSAGES[settings.language].deleted(
    idsByPath.size,
    await redactor.formatLabel(names) ?? "…",
    `${getCliCommand()} undo ${ids.length === 1 ? ids[0] : "--list"}`,
  );
}

/** Deletes expired checkpoints once a day, also if no new one is made. A failure is retried. */
export async function pruneExpiredCheckpoints({ settings }: GuardContext): Promise<void> {
  const store = openCheckpointStore(settings);
  if (!pathExists(store.directory) || !store.isPruningDue()) return;
  await store.runExclusively(() => pruneCheckpoints(store)).catch(() => {});
}
