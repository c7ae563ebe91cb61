import { hasUnresolvedRoot } from "../analysis/symbolic_values.ts";
import { isDisposableInProject, isDisposableOutsideProject, isSourceName } from "./disposable.ts";
import { memoizeByContext } from "./memoize.ts";
import {
  isWithin,
  matchesPathOrAncestor,
  matchesPathOrDescendant,
  type PathContext,
  toPortablePath,
} from "./path_context.ts";

/**
 * The kind of data at a path.
 * - `critical`: the root, a top-level system directory, a home or the project, or all of its
 *   entries
 * - `disposable`: build output, caches and temporary files
 * - `unknown`: the path starts with a symbolic value
 */
export type PathCategory =
  | "critical"
  | "system"
  | "home"
  | "project"
  | "disposable"
  | "unknown"
  | "other";

const TEMPORARY = /^\/(?:tmp|var\/tmp|dev\/shm|var\/folders\/[^/]+\/[^/]+\/T)(?=\/|$)/;
const SYSTEM =
  /^\/(?:etc|usr|bin|sbin|lib\w*|boot|dev|proc|sys|var\/(?:lib|log|spool|db|mail|backups)|System|Library|Applications|Windows)(?:\/|$)/;
const TOP_LEVEL_DIRECTORY =
  /^\/(?:var|opt|srv|home|Users|mnt|media|Volumes|snap|nix|run|[a-z])$|^[A-Za-z]:$/;
const CACHE =
  /^(?:\/var\/(?:cache|lib\/apt\/lists)|~\/\.(?:npm|node-gyp|conda\/pkgs|cocoapods\/repos|m2\/repository|cargo\/(?:registry|git)|nuget\/packages|local\/share\/(?:pnpm\/store|virtualenvs))|~\/go\/pkg)(?:\/|$)/;

/** Returns `path` without trailing segments that match every entry, such as `*`. */
export function trimTrailingWildcards(path: string): string {
  if (!path.endsWith("*")) return path;
  const names = path.split("/");
  while (names.length > 1 && /^(?:\*+|\*\.\*|\.\*|\.\[[!^]\.\]\*|\.\?\?\*)$/.test(names.at(-1)!)) {
    names.pop();
  }
  return names.join("/") || "/";
}

/** Many rules categorize the same path. */
const getCategoryCache = memoizeByContext(() => new Map<string, PathCategory>());

export function categorizePath(path: string, pathContext: PathContext): PathCategory {
  const categories = getCategoryCache(pathContext);
  if (!categories.has(path)) categories.set(path, computeCategory(path, pathContext));
  return categories.get(path)!;
}

function computeCategory(pattern: string, pathContext: PathContext): PathCategory {
  const path = trimTrailingWildcards(pattern);
  const { project, home } = pathContext;
  const name = toPortablePath(path, pathContext);
  const getSegmentsBelow = (directory: string) =>
    path.split("/").slice(directory.split("/").length);
  if (hasUnresolvedRoot(path.slice(1))) {
    return isDisposableInProject(getSegmentsBelow("")) ? "disposable" : "unknown";
  }
  if (name === "~" || matchesPathOrAncestor(path, project) || matchesPathOrAncestor(path, home)) {
    return "critical";
  }
  const temporary = TEMPORARY.exec(name)?.[0];
  if (
    matchesPathOrDescendant(path, project) && project !== "/" && !isWithin(home, project) &&
    !isTemporaryRoot(project)
  ) {
    return isDisposableInProject(getSegmentsBelow(project)) ? "disposable" : "project";
  }
  if (CACHE.test(name)) return "disposable";
  if (name.startsWith("~")) {
    const isDisposable = isDisposableOutsideProject(name.split("/").slice(1)) &&
      !name.includes("/.git/");
    return isDisposable ? "disposable" : "home";
  }
  if (temporary !== undefined) return categorizeTemporaryPath(name, temporary, pathContext);
  if (TOP_LEVEL_DIRECTORY.test(name) || (SYSTEM.test(name) && name.lastIndexOf("/") === 0)) {
    return "critical";
  }
  if (SYSTEM.test(name)) {
    return /\/__pycache__|\.(?:pyc|pid)$|[./]lock(?:-frontend)?$/.test(name)
      ? "disposable"
      : "system";
  }
  return isDisposableOutsideProject(getSegmentsBelow("")) && !name.startsWith("/**")
    ? "disposable"
    : "other";
}

function isTemporaryRoot(path: string): boolean {
  return TEMPORARY.exec(path)?.[0] === path;
}

/**
 * Categorizes `path` under the temporary `root`. A project there, and its siblings, are not
 * disposable.
 */
function categorizeTemporaryPath(
  path: string,
  root: string,
  pathContext: PathContext,
): PathCategory {
  if (path === root) return "other";
  const names = path.slice(root.length + 1).split("/");
  const project = toPortablePath(pathContext.project, pathContext);
  const isNearProject = project === root
    ? isSourceName(names[0])
    : isWithin(project, `${root}/${names[0]}`);
  return isNearProject && !isDisposableInProject(names.slice(1)) ? "project" : "disposable";
}
