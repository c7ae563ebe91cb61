import { dirname, normalize } from "pathe";
import { resolveUserPath } from "../../config/paths.ts";
import type { Paths } from "../../config/table.ts";
import { pathExists } from "../../platform/files.ts";
import type { Exception } from "../../policy/exception_store.ts";
import { resolveRealPath } from "../../policy/exceptions.ts";

const GLOB_SYNTAX = /[*?[{]/;

/** Splits the argument of `--path` into a real path and a glob below it. */
export function parsePathScope(argument: string, paths: Paths): Pick<Exception, "match" | "glob"> {
  // The name of an existing file, such as `pages/[id].tsx`, is never a glob.
  const isLiteral = pathExists(resolveUserPath(argument, paths));
  const segments = argument.split("/");
  const globIndex = isLiteral ? -1 : segments.findIndex((segment) => GLOB_SYNTAX.test(segment));
  const base = globIndex < 0 ? argument : [...segments.slice(0, globIndex), "."].join("/");
  const match = resolveRealPath(resolveUserPath(base, paths));
  if (dirname(match) === normalize(match)) {
    throw new Error("Cannot add the exception: --path must start below the file system's root");
  }
  if (globIndex < 0) return { match };
  // As in .gitignore, a glob without a slash matches at any depth, and a directory's files match.
  const glob = segments.slice(globIndex).join("/").replace(/\/$/, "/**");
  return { match, glob: segments.length === 1 ? `**/${glob}` : glob };
}
