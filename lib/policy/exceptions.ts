import { basename, dirname, join, matchesGlob, normalize } from "pathe";
import { getErrorMessage } from "../core/errors.ts";
import { localize, type Localized } from "../core/localized.ts";
import { EXCEPTION_MESSAGES } from "../messages/exceptions.ts";
import type { Paths } from "../config/table.ts";
import { tryOrUndefined } from "../platform/files.ts";
import { type ExceptionKey, getKeyPath, readKey } from "./exception_key.ts";
import {
  type Exception,
  isExpired,
  isKeyedScope,
  readExceptions,
  type Scope,
} from "./exception_store.ts";
import { isRuleForbidden, readForbiddenRules } from "./forbidden_exceptions.ts";
import { type ProjectException, readProjectGrants } from "./project_grants.ts";

/** The text to match in each scope. `project` is the working directory. */
export interface Subject extends Partial<Record<Exclude<Scope, "path">, string>> {
  /** The absolute path of the file that a finding is about. Of several, every one must match. */
  path?: string | readonly string[];
}

export interface Exceptions {
  /**
   * Returns the id of an unexpired exception that matches `subject`, to `rule` or to the `type` of
   * value that it finds. Returns undefined if the administrator forbids exceptions to either.
   */
  find(rule: string, subject: Subject, type?: string): string | undefined;
  /** Why some or all of the stored exceptions do not apply. */
  problem?: Localized;
}

export interface KeyStatus {
  key?: ExceptionKey;
  /** Why the key file, which exists, cannot be read. */
  readError?: string;
  /** Unexpired exceptions whose digests were not computed with `key`, and so never match. */
  orphans: Exception[];
  /** Describes `orphans`, if there are any. */
  problem?: Localized;
}

/** Reads the user's and the trusted project's exceptions. A failure is returned as `problem`. */
export function loadExceptions(paths: Paths): Exceptions {
  const forbiddenRules = readForbiddenRules(paths);
  const { find: findUserException, problem } = loadUserExceptions(paths);
  const findProjectException = loadProjectExceptions(paths);
  return {
    problem,
    find(rule, subject, type) {
      if (isRuleForbidden(rule, forbiddenRules, type)) return undefined;
      for (const name of type === undefined ? [rule] : [rule, type]) {
        const id = findUserException(name, subject) ?? findProjectException(name, subject);
        if (id !== undefined) return id;
      }
    },
  };
}

function loadProjectExceptions(paths: Paths): Exceptions["find"] {
  const { status, exceptions } = readProjectGrants(paths);
  if (status !== "trusted") return () => undefined;
  const exceptionsByRule = Map.groupBy(
    exceptions.filter((entry) => !isExpired(entry)),
    ({ rule }) => rule,
  );
  const prefix = `${resolveRealPath(paths.project)}/`;
  const realPaths = new Map<string, string>();

  /** Returns `path` relative to the project, or undefined if it leads elsewhere. */
  function toProjectPath(path: string): string | undefined {
    if (!realPaths.has(path)) realPaths.set(path, resolveRealPath(path));
    const realPath = realPaths.get(path)!;
    return `${realPath}/`.startsWith(prefix) ? realPath.slice(prefix.length) : undefined;
  }

  function matchesSubject({ command, value, path: glob }: ProjectException, subject: Subject) {
    if (command !== undefined) return command === subject.command?.trim();
    if (value !== undefined) return value === subject.value?.trim();
    const subjectPaths = [subject.path ?? subject.skill ?? []].flat().map(toProjectPath);
    // A project's exception does not cover a finding in a file outside the project.
    if (subjectPaths.includes(undefined)) return false;
    if (glob === undefined) return true;
    return subjectPaths.length > 0 && subjectPaths.every((path) => matchesProjectGlob(path!, glob));
  }

  return (rule, subject) =>
    exceptionsByRule.get(rule)?.find((exception) => matchesSubject(exception, subject))?.id;
}

/** As with `allow --path`, a directory covers its files, and a glob without a slash any depth. */
function matchesProjectGlob(path: string, glob: string): boolean {
  const pattern = normalize(glob).replace(/\/$/, "");
  if (pattern === "." || `${path}/`.startsWith(`${pattern}/`)) return true;
  const isNameGlob = !glob.includes("/") && /[*?[{]/.test(glob);
  return matchesGlob(path, [isNameGlob ? `**/${pattern}` : pattern, `${pattern}/**`]);
}

function loadUserExceptions(paths: Paths): Exceptions {
  let activeExceptions: Exception[];
  try {
    activeExceptions = readExceptions(paths).filter((exception) => !isExpired(exception));
  } catch (error) {
    return {
      find: () => undefined,
      problem: localize(() => getErrorMessage(error)),
    };
  }
  const { key, problem } = getKeyStatus(paths, activeExceptions);
  const index = indexExceptions(activeExceptions);
  const pathExceptions = activeExceptions.filter(({ scope }) => scope === "path");
  const idsByRuleAndPath = new Map<string, string | undefined>();
  const ancestorsByPath = new Map<string, string[]>();

  /** Returns the values of `Exception.match` that would match `text` in `scope`. */
  function listMatches(scope: Scope, text: string): string[] {
    if (isKeyedScope(scope)) return key ? [key.computeDigest(text)] : [];
    if (scope === "skill") return [text];
    return getAncestors(text);
  }

  function getAncestors(text: string): string[] {
    if (!ancestorsByPath.has(text)) ancestorsByPath.set(text, listPathAndAncestors(text));
    return ancestorsByPath.get(text)!;
  }

  function findByPath(rule: string, path: string): string | undefined {
    const cacheKey = `${rule}\0${path}`;
    if (!idsByRuleAndPath.has(cacheKey)) {
      const ancestors = getAncestors(path);
      const exception = pathExceptions.find(({ rule: exceptionRule, match, glob }) =>
        exceptionRule === rule && ancestors.includes(match) &&
        (glob === undefined || matchesGlob(ancestors[0].slice(match.length + 1), glob))
      );
      idsByRuleAndPath.set(cacheKey, exception?.id);
    }
    return idsByRuleAndPath.get(cacheKey);
  }

  function find(rule: string, subject: Subject): string | undefined {
    for (const [scope, idsByMatch] of index.get(rule) ?? []) {
      if (scope === "path") {
        const ids = [subject.path ?? []].flat().map((path) => findByPath(rule, path));
        if (ids.length > 0 && !ids.includes(undefined)) return ids[0];
        continue;
      }
      const text = subject[scope];
      for (const match of text === undefined ? [] : listMatches(scope, text)) {
        if (idsByMatch.has(match)) return idsByMatch.get(match);
      }
    }
    return undefined;
  }

  return { find, problem };
}

/** Reads the key and compares it with the digests in `exceptions`. */
export function getKeyStatus(paths: Paths, exceptions: readonly Exception[]): KeyStatus {
  let key: ExceptionKey | undefined;
  let readError: string | undefined;
  try {
    key = readKey(paths);
  } catch (error) {
    readError = getErrorMessage(error);
  }
  const orphans = exceptions.filter((exception) =>
    isKeyedScope(exception.scope) && !isExpired(exception) &&
    (key === undefined || (exception.keyId ?? key.id) !== key.id)
  );
  if (orphans.length === 0) return { key, readError, orphans };
  const path = getKeyPath(paths);
  const problem = localize((language) => {
    const messages = EXCEPTION_MESSAGES[language];
    const cause = readError !== undefined
      ? messages.keyUnreadable(path, readError)
      : (key ? messages.keyReplaced : messages.keyMissing)(path);
    return messages.orphanedExceptions(cause, orphans.length);
  });
  return { key, readError, orphans, problem };
}

/** Maps a rule, a scope and a `match` to the id of the first exception that has them. */
function indexExceptions(exceptions: Exception[]): Map<string, Map<Scope, Map<string, string>>> {
  const index = new Map<string, Map<Scope, Map<string, string>>>();
  for (const { rule, scope, match, id } of exceptions) {
    const scopes = index.get(rule) ?? new Map<Scope, Map<string, string>>();
    const idsByMatch = scopes.get(scope) ?? new Map<string, string>();
    if (!idsByMatch.has(match)) idsByMatch.set(match, id);
    index.set(rule, scopes.set(scope, idsByMatch));
  }
  return index;
}

/** Resolves the links in `path`, whose last segments need not exist. */
export function resolveRealPath(path: string): string {
  return tryOrUndefined(() => Deno.realPathSync(path)) ??
    (dirname(path) === path ? path : join(resolveRealPath(dirname(path)), basename(path)));
}

/** Returns the real path of `path`, and each of its ancestors below the file system's root. */
function listPathAndAncestors(path: string): string[] {
  const realPath = resolveRealPath(path);
  const separators = Array.from(realPath.matchAll(/(?<!^)[\\/]/g));
  return [realPath, ...separators.map(({ index }) => realPath.slice(0, index))];
}
