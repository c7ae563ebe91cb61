import { formatProjectPath } from "../../messages/workspace.ts";

const MAX_LISTED_NAMES = 3;

/** Lists the first of `paths` on one line. The caller redacts and escapes the result. */
export function formatPathList(paths: readonly string[], project: string): string {
  const names = paths.slice(0, MAX_LISTED_NAMES).map((path) => formatProjectPath(path, project));
  return [...names, ...paths.length > MAX_LISTED_NAMES ? ["…"] : []].join(", ");
}
