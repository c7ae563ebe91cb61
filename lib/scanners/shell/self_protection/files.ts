import type { HostProtection } from "../../../core/host_protection.ts";
import { SYSTEM_CONFIG_DIRECTORIES } from "../../../core/system_config.ts";
import type { FileUse } from "../analysis/call.ts";
import { hasSymbolicValue } from "../analysis/symbolic_values.ts";
import {
  getBaseName,
  isWithin,
  matchesPathOrAncestor,
  matchesPathOrDescendant,
  type PathContext,
} from "../paths/path_context.ts";
import { memoizeByContext } from "../paths/memoize.ts";
import { isDotEnv, isShellProfile } from "../paths/sensitive.ts";

/** The entries of the state directory that hold keys, digests of secrets, or raw file contents. */
const PRIVATE_STATE_ENTRIES = [
  "ledger/signing-key.json",
  "exceptions.key",
  "placeholders",
  "checkpoints",
  "server",
];

/**
 * A file that can disable hooks or override agent-sec's settings.
 * - `settings` and `host-environment`: the host's own settings file and `.env`
 * - `environment`: a project's `.env` or a shell profile, which other programs read too
 */
export type ConfigurationFile =
  | { kind: "settings" | "host-environment"; host: HostProtection }
  | { kind: "environment" };

/** Returns true if changing `file` changes one of the lower-case `paths`, or anything in them. */
export function affectsAnyPath(file: FileUse, paths: string[], { project }: PathContext): boolean {
  // The file systems of macOS and Windows ignore letter case.
  const pattern = file.path.toLowerCase();
  // An unknown subset of a search of the whole file system is not aimed at any path.
  if (pattern.startsWith("/**/") && hasSymbolicValue(pattern)) return false;
  const includesDescendants = file.recursive && !matchesPathOrAncestor(file.path, project);
  return paths.some((path) =>
    matchesPathOrDescendant(pattern, path) ||
    (includesDescendants && matchesPathOrAncestor(pattern, path))
  );
}

/** Returns true if changing `file` changes agent-sec's program, settings, keys or audit log. */
export function isProtectedFile(file: FileUse, pathContext: PathContext): boolean {
  return affectsAnyPath(file, getProtectedPaths(pathContext), pathContext) ||
    pathContext.hosts.some((host) => isProtectedInAnyDirectory(file.path.toLowerCase(), host));
}

const getProtectedPaths = memoizeByContext((pathContext) =>
  listProtectedPaths(pathContext).map((path) => path.toLowerCase())
);

function listProtectedPaths(pathContext: PathContext): string[] {
  const { hosts, project, stateDirectory, auditLogDirectory } = pathContext;
  const hostPaths = hosts.flatMap(({ homeDirectory, projectDirectoryName, files }) => [
    ...files.protectedInHome.map((entry) => `${homeDirectory}/${entry}`),
    ...files.protectedInProject.map((entry) => `${project}/${projectDirectoryName}/${entry}`),
  ]);
  // A log directory that contains the project must not make every project file protected.
  const ownPaths = [stateDirectory ?? [], auditLogDirectory ?? []].flat()
    .filter((directory) => !matchesPathOrAncestor(directory, project));
  return [...hostPaths, ...ownPaths, ...SYSTEM_CONFIG_DIRECTORIES];
}

/** Returns true if `path` is a protected entry of `host` in another project or user's home. */
function isProtectedInAnyDirectory(path: string, host: HostProtection): boolean {
  const { protectedInHome, protectedInProject } = host.files;
  return path.split(`/${host.projectDirectoryName}/`).slice(1).some((relativePath) =>
    [...protectedInHome, ...protectedInProject].some((entry) => isWithin(relativePath, entry))
  );
}

/** Returns true if reading `file` could reveal one of agent-sec's keys or stored file contents. */
export function exposesPrivateState(
  file: FileUse,
  { stateDirectory, project }: PathContext,
): boolean {
  if (file.path.endsWith("/agent-sec/skill-ledger/key.enc")) return true;
  if (stateDirectory === undefined) return false;
  const [pattern, directory] = [file.path.toLowerCase(), stateDirectory.toLowerCase()];
  // A search of the project, or of a directory above it, is not aimed at the state directory.
  const includesDescendants = file.recursive === true && !matchesPathOrAncestor(file.path, project);
  return PRIVATE_STATE_ENTRIES.map((entry) => `${directory}/${entry}`).some((path) =>
    matchesPathOrDescendant(pattern, path) ||
    (includesDescendants && matchesPathOrAncestor(pattern, path))
  );
}

/** Returns the kind of configuration file at `path`, or undefined for any other file. */
export function classifyConfigurationFile(
  path: string,
  pathContext: PathContext,
): ConfigurationFile | undefined {
  const name = getBaseName(path).toLowerCase();
  const directory = path.slice(0, -name.length - 1).toLowerCase();
  const host = pathContext.hosts.find((host) =>
    directory === host.homeDirectory.toLowerCase() ||
    [host.projectDirectoryName, ...host.systemDirectoryNames].includes(getBaseName(directory))
  );
  if (host?.files.settings.some((fileName) => matchesPathOrAncestor(name, fileName))) {
    return { kind: "settings", host };
  }
  if (host?.files.environment && matchesPathOrAncestor(name, host.files.environment)) {
    return { kind: "host-environment", host };
  }
  return isDotEnv(path) || isShellProfile(path, pathContext) ? { kind: "environment" } : undefined;
}
