import { join, normalize } from "pathe";
import type { HostProtection } from "../../../core/host_protection.ts";
import type { FileReader } from "../../../core/workspace.ts";
import type { ShellContext } from "../types.ts";

const WILDCARD = /[*?[]/;
const PLAIN_NAME = /^\w[\w.-]*$/;

/** The absolute directories against which paths are resolved and categorized. */
export interface PathContext {
  /** The directory in which the command starts. */
  workingDirectory: string;
  project: string;
  home: string;
  /** The protected hosts, each with an absolute `homeDirectory`. */
  hosts: readonly HostProtection[];
  stateDirectory?: string;
  auditLogDirectory?: string;
  fileReader?: FileReader;
}

export function createPathContext(context: ShellContext): PathContext {
  const home = resolvePath("/", context.home ?? "/home/user");
  const project = resolvePath(home, context.project ?? context.cwd ?? "project");
  return {
    workingDirectory: context.cwd === undefined ? project : resolvePath(home, context.cwd),
    project,
    home,
    hosts: context.hosts
      .map((host) => ({ ...host, homeDirectory: resolvePath(home, host.homeDirectory) })),
    stateDirectory: context.stateDirectory && resolvePath(home, context.stateDirectory),
    auditLogDirectory: context.auditLogDirectory && resolvePath(project, context.auditLogDirectory),
    fileReader: context.fileReader,
  };
}

/** Returns `path` resolved against `directory`, with no `.`, `..` or trailing slash. */
export function resolvePath(directory: string, path: string): string {
  if (PLAIN_NAME.test(path) && directory !== "/") return `${directory}/${path}`;
  const isAbsolute = /^(?:\/|[A-Za-z]:[\\/])/.test(path);
  const absolutePath = isAbsolute ? normalize(path.replace(/^\/+/, "/")) : join(directory, path);
  return absolutePath.length > 1 && absolutePath.endsWith("/")
    ? absolutePath.slice(0, -1)
    : absolutePath;
}

export function getBaseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Returns true if `path` is `directory` or a descendant of it. */
export function isWithin(path: string, directory: string): boolean {
  return directory === "/" || path === directory ||
    (path[directory.length] === "/" && path.startsWith(directory));
}

/** Returns the directories above the absolute `path`, nearest first, without the root. */
export function listAncestors(path: string): string[] {
  const ancestors: string[] = [];
  for (let end = path.length; (end = path.lastIndexOf("/", end - 1)) > 0;) {
    ancestors.push(path.slice(0, end));
  }
  return ancestors;
}

export function hasWildcard(text: string): boolean {
  return WILDCARD.test(text);
}

function getLiteralPrefix(pattern: string): string {
  return pattern.slice(0, pattern.search(WILDCARD));
}

/**
 * Compares only the literal prefix and suffix of `pattern`, which is linear and never misses a
 * match.
 */
export function matchesSegment(pattern: string, name: string): boolean {
  const first = pattern.search(WILDCARD);
  if (first < 0) return pattern === name;
  if (name.startsWith(".") && first === 0) return false;
  const last = Math.max(...["*", "?", "]"].map((wildcard) => pattern.lastIndexOf(wildcard)));
  return name.startsWith(pattern.slice(0, first)) && name.endsWith(pattern.slice(last + 1));
}

/** Returns true if the glob `pattern` matches `path` or one of its ancestors. */
export function matchesPathOrAncestor(pattern: string, path: string): boolean {
  if (pattern.endsWith("/**/*")) {
    return matchesPathOrAncestor(
      pattern.slice(0, -"/**/*".length).replaceAll("/**/*", "/*") || "/",
      path,
    );
  }
  if (!hasWildcard(pattern)) return isWithin(path, pattern);
  if (!path.startsWith(getLiteralPrefix(pattern))) return false;
  const segments = path.split("/");
  return pattern.split("/").every((part, index) =>
    index < segments.length && matchesSegment(part, segments[index])
  );
}

/** Returns true if the glob `pattern` matches `directory` or one of its descendants. */
export function matchesPathOrDescendant(pattern: string, directory: string): boolean {
  if (!hasWildcard(pattern)) return isWithin(pattern, directory);
  if (!directory.startsWith(getLiteralPrefix(pattern).slice(0, directory.length))) return false;
  const parts = pattern.split("/");
  return directory.split("/").every((name, index) =>
    index < parts.length && matchesSegment(parts[index], name)
  );
}

/** Returns `path` with any user's home replaced by `~`, and without macOS's `/private` prefix. */
export function toPortablePath(path: string, { home }: PathContext): string {
  if (home !== "/" && isWithin(path, home)) return `~${path.slice(home.length)}`;
  return path
    .replace(/^\/(?:root|(?:home|Users)\/[^/]+)(?=\/|$)/, "~")
    .replace(/^\/private(?=\/)/, "");
}

/** Returns true if Bash opens a network connection for `path`. */
export function isSocket(path: string): boolean {
  return /^\/dev\/(?:tcp|udp)\//.test(path);
}
