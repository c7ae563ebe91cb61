import { isDisposableInProject, isGeneratedName } from "../paths/disposable.ts";
import { isLikelyOutput } from "../paths/likely_output.ts";
import { getBaseName, isWithin } from "../paths/path_context.ts";

/** Tools create these too, but from contents that exist nowhere else. */
const BACKUP_NAME = /(?:\.(?:bak|old|orig|obj|part)|[~#])$|^(?:\.?trash|\.history|\.idea)$/i;
/** Names that projects ignore in git both for output and for data. */
const DATA_NAME = /^(?:results|exports)$/;

/** Returns true if a file or directory called `name` can always be generated again. */
export function isReproducibleName(name: string): boolean {
  return isGeneratedName(name) && !BACKUP_NAME.test(name);
}

/**
 * Returns true if the file or directory at `path` can be generated again. A conventional name such
 * as `build` counts only if git ignores it (`isIgnored`), or gave no answer (undefined).
 */
export function isBuildOutput(
  project: string,
  path: string,
  isDirectory: boolean,
  isIgnored?: boolean,
): boolean {
  if (!isWithin(path, project)) return isReproducibleName(getBaseName(path));
  const segments = path.slice(project.length + 1).split("/");
  if (segments.includes(".git")) return isDisposableInProject(segments);
  if (segments.some(isReproducibleName)) return true;
  if (isIgnored === false || BACKUP_NAME.test(segments[0]) || DATA_NAME.test(segments[0])) {
    return false;
  }
  const directoryCount = segments.length - (isDirectory ? 0 : 1);
  // The name of a file counts only by its suffix: `cache.ts` and `build.sh` are sources.
  const directories = segments.slice(0, directoryCount);
  return isDisposableInProject(directories) ||
    directories.some((_, index) =>
      isLikelyOutput(segments.slice(0, index + 1), isIgnored === true)
    );
}
