import type { Settings } from "../../config/table.ts";
import { parseJsonObject } from "../../core/json.ts";
import {
  createPrivateDirectory,
  ignoreNotFound,
  readTextFile,
  tryOrUndefined,
  withLock,
  writePrivateFile,
} from "../../platform/files.ts";

export const MEGABYTE = 1024 * 1024;
export const DAY_MS = 24 * 60 * 60 * 1000;
const BLOCK_BYTES = 4096;

export interface CheckpointLimits {
  maxCheckpointBytes: number;
  maxStoreBytes: number;
  retentionMs: number;
  /** False if the limits may be defaults in place of unreadable settings. Nothing is deleted then. */
  mayDelete: boolean;
}

/** Lets a checkpoint be added without reading the whole store. It is recomputed if it is lost. */
interface Usage {
  /** An upper bound of the store's size. */
  byteCount: number;
  /** When expired checkpoints were last deleted, in epoch milliseconds. */
  prunedAt: number;
}

/** Returns the disk space that a file of `size` bytes occupies. */
export function roundToBlocks(size: number): number {
  return Math.max(Math.ceil(size / BLOCK_BYTES), 1) * BLOCK_BYTES;
}

export function openCheckpointStore({ paths, values, problems }: Settings): CheckpointStore {
  const maxStoreBytes = values["checkpoints.maxTotalMegabytes"] * MEGABYTE;
  return new CheckpointStore(`${paths.stateDirectory}/checkpoints`, {
    maxCheckpointBytes: Math.min(values["checkpoints.maxMegabytes"] * MEGABYTE, maxStoreBytes),
    maxStoreBytes,
    retentionMs: values["checkpoints.retentionDays"] * DAY_MS,
    mayDelete: problems.length === 0,
  });
}

/**
 * The files of the checkpoint store: contents in `objects/SHA256`, and manifests in
 * `manifests/ID.json`. A manifest is renamed into place after its objects are complete, so
 * a killed writer leaves only unreferenced objects.
 */
export class CheckpointStore {
  constructor(readonly directory: string, readonly limits: CheckpointLimits) {}

  getObjectPath(sha256: string): string {
    return `${this.directory}/objects/${sha256}`;
  }

  getManifestPath(id: string): string {
    return `${this.directory}/manifests/${id}.json`;
  }

  listIds(): string[] {
    return this.#listNames("manifests").flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? []);
  }

  listObjectHashes(): string[] {
    return this.#listNames("objects");
  }

  /** Runs `action` as the only writer. The methods that change the store require it. */
  runExclusively<Result>(action: () => Result | Promise<Result>): Promise<Result> {
    return withLock(`${this.directory}/lock`, () => {
      for (const name of ["objects", "manifests"]) {
        createPrivateDirectory(`${this.directory}/${name}`);
      }
      return action();
    });
  }

  /** Stores `bytes` unless they are there. An object that a killed writer truncated is replaced. */
  writeObject(sha256: string, bytes: Uint8Array): void {
    const path = this.getObjectPath(sha256);
    try {
      Deno.writeFileSync(path, bytes, { createNew: true, mode: 0o600 });
    } catch (error) {
      if (error instanceof Deno.errors.AlreadyExists) {
        if (Deno.statSync(path).size !== bytes.length) this.writeFile(path, bytes);
        return;
      }
      tryOrUndefined(() => Deno.removeSync(path));
      throw error;
    }
  }

  /** Writes `path` atomically. Writers hold the lock, so they share one temporary name. */
  writeFile(path: string, bytes: Uint8Array): void {
    const temporaryPath = `${this.directory}/incoming.tmp`;
    try {
      Deno.writeFileSync(temporaryPath, bytes, { mode: 0o600 });
      Deno.renameSync(temporaryPath, path);
    } catch (error) {
      tryOrUndefined(() => Deno.removeSync(temporaryPath));
      throw error;
    }
  }

  readUsage(): Usage | undefined {
    const text = tryOrUndefined(() => readTextFile(`${this.directory}/usage.json`));
    const { byteCount, prunedAt } = parseJsonObject(text ?? "") ?? {};
    return typeof byteCount === "number" && typeof prunedAt === "number"
      ? { byteCount, prunedAt }
      : undefined;
  }

  writeUsage(usage: Usage): void {
    writePrivateFile(`${this.directory}/usage.json`, JSON.stringify(usage));
  }

  /** Returns true if expired checkpoints have not been deleted for a day. */
  isPruningDue(usage: Usage | undefined = this.readUsage()): boolean {
    return usage === undefined || Math.abs(Date.now() - usage.prunedAt) > DAY_MS;
  }

  #listNames(subdirectory: string): string[] {
    const path = `${this.directory}/${subdirectory}`;
    return ignoreNotFound(() => Array.from(Deno.readDirSync(path), ({ name }) => name)) ?? [];
  }
}
