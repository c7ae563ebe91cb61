import { BuiltinEngine } from "../engines/builtin.ts";
import { basename } from "pathe";
import { getVerdict } from "../core/scan.ts";
import { createPrivateDirectory, pathExists } from "../platform/files.ts";
import {
  compareEntries,
  createInventory,
  type InventoryEntry,
  isUnchanged,
} from "./content/inventory.ts";
import { copyEntries, excludeLinkTargets, restoreEntries } from "./content/restore.ts";
import type { Skill } from "./resolve_skill.ts";
import { formatVersionId, type StoredRecord } from "./records/record.ts";
import { findDamagedSnapshots } from "./records/snapshots.ts";
import type { LedgerWriter } from "./records/writer.ts";
import { type Revision, scanSkill } from "./revision.ts";
import { scanFiles, SCANNER_NAMES } from "./scan/scan.ts";
import { getScanStatus } from "./verification.ts";
import { listVersions, selectVersion } from "./versions.ts";

/** A rollback never writes or removes these: that would discard commits made since the snapshot. */
const VERSION_CONTROL_PATH = /(?:^|\/)\.(?:git|hg|svn|jj)(?:\/|$)/;

/**
 * Restores a verified snapshot after backing up the current files. It works in place, because the
 * host would load a second directory. A kill leaves the skill drifted, and a retry completes it.
 */
export async function rollBackSkill(
  writer: LedgerWriter,
  skill: Skill,
  { version, reason }: { version?: string; reason?: string },
): Promise<Revision & { backup: string }> {
  const { store } = writer;
  const { path: directory, historyId: id } = skill;
  if (id === undefined) throw new Error("it is not managed");
  const inventory = pathExists(directory) ? await createInventory(directory) : [];
  const currentFiles = excludeVersionControl(inventory);
  const versions = await listVersions(store, id);
  const target = version === undefined
    ? findLastGoodVersion(versions, currentFiles)
    : selectVersion(versions, version);
  const targetFiles = excludeVersionControl(target.files);
  if ((await findDamagedSnapshots(store, id, targetFiles)).length > 0) {
    throw new Error(`the snapshot of ${formatVersionId(target)} is missing or damaged`);
  }
  const repositoryFiles = inventory.filter(({ path }) => VERSION_CONTROL_PATH.test(path));
  assertNoRepositoryReplaced(excludeLinkTargets(targetFiles), repositoryFiles);

  const timestamp = new Date().toISOString().replaceAll(":", "");
  const backup = `${store.backupDirectory}/${timestamp}-${basename(directory)}`;
  createPrivateDirectory(backup);
  copyEntries(directory, backup, currentFiles);
  restoreEntries(
    directory,
    currentFiles,
    targetFiles,
    ({ sha256 }) => store.getSnapshotPath(id, sha256),
  );

  const restoredFiles = await createInventory(directory);
  if (!isUnchanged(compareEntries(targetFiles, excludeVersionControl(restoredFiles)))) {
    throw new Error(
      `its files are restored, but a link's target or a special file differs from ${
        formatVersionId(target)
      }; what was replaced is in ${backup}`,
    );
  }
  // The approval of `target` does not extend to a script added under `.git` since then.
  const decision = await hasDeniedChange(writer, directory, target.files, restoredFiles)
    ? undefined
    : { action: "rollback" as const, reason, targetVersionId: formatVersionId(target) };
  return { ...await scanSkill(writer, skill, { decision, baseRecord: target }), backup };
}

function excludeVersionControl(entries: readonly InventoryEntry[]): InventoryEntry[] {
  return entries.filter(({ path }) => !VERSION_CONTROL_PATH.test(path));
}

/** Returns the newest of `versions` that would load and that differs from `currentFiles`. */
function findLastGoodVersion(
  versions: StoredRecord[],
  currentFiles: InventoryEntry[],
): StoredRecord {
  const version = versions.find((record) => {
    const { decision, files } = record;
    const isLoadable = decision
      ? decision.action !== "block"
      : ["pass", "warn"].includes(getScanStatus(record));
    return isLoadable && !isUnchanged(compareEntries(excludeVersionControl(files), currentFiles));
  });
  if (version) return version;
  throw new Error("no other version passed or was allowed; name one with --version");
}

/** Throws if one of `targetFiles` would replace a directory that contains a repository. */
function assertNoRepositoryReplaced(
  targetFiles: InventoryEntry[],
  repositoryFiles: InventoryEntry[],
): void {
  const workTrees = new Set(
    repositoryFiles.filter(({ outside }) => !outside)
      .map(({ path }) => `${path.split(VERSION_CONTROL_PATH)[0]}/`),
  );
  const conflict = targetFiles.find(({ path }) =>
    [...workTrees].some((workTree) => workTree.startsWith(`${path}/`))
  );
  if (conflict) throw new Error(`${conflict.path} now contains a repository; move it away first`);
}

/** Returns true if a file that was added or modified since `signedFiles` scans as `deny`. */
async function hasDeniedChange(
  { store: { paths } }: LedgerWriter,
  directory: string,
  signedFiles: InventoryEntry[],
  files: InventoryEntry[],
): Promise<boolean> {
  const { added, modified } = compareEntries(signedFiles, files);
  const changedPaths = new Set([...added, ...modified]);
  const changedFiles = files.filter(({ path }) => changedPaths.has(path));
  for (const scanner of SCANNER_NAMES) {
    if (
      getVerdict(
        await scanFiles(new BuiltinEngine({ paths }), directory, changedFiles, scanner),
      ) === "deny"
    ) return true;
  }
  return false;
}
