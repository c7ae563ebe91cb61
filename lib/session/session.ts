import type { Paths } from "../config/table.ts";
import { parseJsonObject } from "../core/json.ts";
import {
  appendPrivateFile,
  createPrivateDirectory,
  ignoreNotFound,
  pathExists,
  tryOrUndefined,
} from "../platform/files.ts";
import { createNameUuid } from "../text/name_uuid.ts";

const STATE_LIFETIME_MS = 24 * 60 * 60 * 1000;

/** Names a list of `Item`s in a session. Items are stored as JSON, so they must hold no secret. */
export interface SessionList<Item extends object> {
  name: string;
  /** Never set: it only carries the type. */
  item?: Item;
}

/**
 * The state of one agent session. Each flag and list is its own file and each change is one atomic
 * system call, so concurrent hooks need no lock. A failure to store state must not change a verdict,
 * so only {@link claimFlag} and {@link assertWritable} throw.
 */
export class Session {
  readonly #directory: string;
  readonly #pathPrefix: string;

  constructor(paths: Pick<Paths, "stateDirectory">, sessionId: string | undefined) {
    this.#directory = `${paths.stateDirectory}/sessions`;
    this.#pathPrefix = `${this.#directory}/${createNameUuid(sessionId ?? "no session")}.`;
  }

  /** Sets the flag `name`. Returns true for one caller only, until {@link releaseFlag}. */
  claimFlag(name: string): boolean {
    createPrivateDirectory(this.#directory);
    try {
      Deno.openSync(this.#pathPrefix + name, { createNew: true, write: true, mode: 0o600 }).close();
      return true;
    } catch (error) {
      if (error instanceof Deno.errors.AlreadyExists) return false;
      throw error;
    }
  }

  /** Clears the flag `name`, and returns true if it was set. */
  releaseFlag(name: string): boolean {
    return tryOrUndefined(() => (Deno.removeSync(this.#pathPrefix + name), true)) ?? false;
  }

  appendItems<Item extends object>({ name }: SessionList<Item>, items: readonly Item[]): void {
    if (items.length === 0) return;
    const path = this.#pathPrefix + name;
    tryOrUndefined(() => {
      if (pathExists(path) && isExpired(path)) Deno.removeSync(path);
      appendPrivateFile(path, items.map((item) => `${JSON.stringify(item)}\n`).join(""));
    });
  }

  readItems<Item extends object>({ name }: SessionList<Item>): Item[] {
    return readJsonLines(this.#pathPrefix + name);
  }

  /** Reads a list and empties it. An item that is appended meanwhile starts a new list. */
  takeItems<Item extends object>({ name }: SessionList<Item>): Item[] {
    const temporaryPath = `${this.#pathPrefix}${name}.${crypto.randomUUID()}`;
    return tryOrUndefined(() => {
      Deno.renameSync(this.#pathPrefix + name, temporaryPath);
      const items = readJsonLines<Item>(temporaryPath);
      Deno.removeSync(temporaryPath);
      return items;
    }) ?? [];
  }

  /** Throws if no state can be stored. */
  assertWritable(): void {
    appendPrivateFile(`${this.#directory}/writable`, "");
  }

  /** Removes the expired state of all sessions. */
  removeExpiredState(): void {
    for (const { name } of ignoreNotFound(() => [...Deno.readDirSync(this.#directory)]) ?? []) {
      const path = `${this.#directory}/${name}`;
      tryOrUndefined(() => isExpired(path) && Deno.removeSync(path));
    }
  }
}

function isExpired(path: string): boolean {
  return Date.now() - (Deno.statSync(path).mtime?.getTime() ?? 0) > STATE_LIFETIME_MS;
}

/** Skips a line that is not a JSON object, which a killed writer can leave. */
function readJsonLines<Item>(path: string): Item[] {
  const text = tryOrUndefined(() => isExpired(path) ? "" : Deno.readTextFileSync(path)) ?? "";
  return text.split("\n").slice(0, -1).flatMap((line) => parseJsonObject(line) ?? []) as Item[];
}
