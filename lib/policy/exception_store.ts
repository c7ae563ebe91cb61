import * as v from "valibot";
import { getErrorMessage } from "../core/errors.ts";
import { parseJsonObject } from "../core/json.ts";
import { TextCache } from "../core/text_cache.ts";
import type { Paths } from "../config/table.ts";
import { ignoreNotFound, replacePrivateFile, withLock } from "../platform/files.ts";
import { readLinkedText } from "./exception_key.ts";

/** Version 2 adds the scope `path`. A list without it is still written as version 1. */
const FORMAT_VERSIONS = [1, 2];

export const SCOPES = ["command", "value", "path", "project", "skill"] as const;
export type Scope = (typeof SCOPES)[number];

/** Suppresses one rule for one command, value or directory. The field names are a stored format. */
export interface Exception {
  id: string;
  rule: string;
  scope: Scope;
  /** A real path, or the keyed digest of a command or value, which may be a secret. */
  match: string;
  /** In the scope `path`: a glob relative to `match`. Without it, `match` and all below it match. */
  glob?: string;
  /** The id of the key that computed `match`. Optional in format version 1. */
  keyId?: string;
  /** The redacted command, or the directory. */
  shown: string;
  reason: string;
  created: string;
  expires?: string;
}

const parsedLists = new TextCache<Exception[]>();

const documentSchema = v.object({
  version: v.picklist(FORMAT_VERSIONS),
  exceptions: v.array(v.object({
    id: v.string(),
    rule: v.string(),
    scope: v.picklist(SCOPES),
    match: v.string(),
    glob: v.optional(v.string()),
    shown: v.string(),
    reason: v.string(),
  })),
});

/** Returns true if exceptions of `scope` store a keyed digest and not a path. */
export function isKeyedScope(scope: Scope): boolean {
  return scope === "command" || scope === "value";
}

/** Returns true if `expires` is in the past or is not a valid time. */
export function isExpired({ expires }: Pick<Exception, "expires">): boolean {
  return expires !== undefined && !(Date.parse(expires) > Date.now());
}

function getListPath(paths: Paths): string {
  return `${paths.stateDirectory}/exceptions.json`;
}

/** Returns all stored exceptions. Throws if their file is unreadable or invalid. */
export function readExceptions(paths: Paths): Exception[] {
  try {
    const text = readLinkedText(getListPath(paths));
    return [...parsedLists.getOrParse(getListPath(paths), text, () => parseExceptions(text))];
  } catch (error) {
    throw new Error(`Cannot read ${getListPath(paths)}: ${getErrorMessage(error)}`);
  }
}

/** Stores the result of `update` under a lock. An invalid file is an error and stays unchanged. */
export function updateExceptions(
  paths: Paths,
  update: (exceptions: Exception[]) => Exception[],
): Promise<void> {
  return withLock(`${paths.stateDirectory}/exceptions.lock`, () => {
    const exceptions = update(readExceptions(paths));
    const version = exceptions.some(({ scope }) => scope === "path") ? 2 : 1;
    const path = getListPath(paths);
    replacePrivateFile(
      // The file may be a link into the user's dotfiles.
      ignoreNotFound(() => Deno.realPathSync(path)) ?? path,
      `${JSON.stringify({ version, exceptions }, null, 2)}\n`,
    );
  });
}

function parseExceptions(text: string): Exception[] {
  if (text.trim() === "") return [];
  const document = parseJsonObject(text);
  if (document === undefined) {
    throw new Error("it is not one object in plain JSON, without comments or trailing commas");
  }
  const { issues } = v.safeParse(documentSchema, document, { abortEarly: true });
  // The parsed document is returned, so that rewriting it keeps the order of its fields.
  if (issues === undefined) return document.exceptions as Exception[];
  const [{ expected, path = [] }] = issues;
  const requirement = path.at(-1)?.origin === "key" ? "is missing" : `must be ${expected}`;
  throw new Error(`${v.getDotPath(issues[0])} ${requirement}`);
}
