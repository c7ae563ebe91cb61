import type { Effect, FileEffect } from "../../../core/workspace.ts";
import type { Call, FileUse } from "../analysis/call.ts";
import { hasSymbolicValue, replaceSymbolicValues } from "../analysis/symbolic_values.ts";
import { categorizePath } from "../paths/categories.ts";
import { hasWildcard, isWithin, listAncestors } from "../paths/path_context.ts";
import { listDeletedRefs, listGitEffects } from "./git_effects.ts";

/** Each deleted ref becomes an argument of git for every other one, so their number is limited. */
const MAX_DELETED_REFS = 200;
/** Programs that replace a link at their target, where others write through it. */
const REPLACES_LINK = /^(?:mv|ln|install|rsync|sed|perl)$/;
const EDITS_IN_PLACE = /^(?:sed|perl|awk|yq|sort)$/;

/** Returns the effects that can lose data, for each of `calls` that runs on this machine. */
export function mapEffects(calls: readonly Call[]): Map<Call, Effect[]> {
  const localCalls = calls.filter((call) => call.context.target === "local");
  const deletedRefs = localCalls.flatMap(listDeletedRefs);
  const canInspectRefs = deletedRefs.length <= MAX_DELETED_REFS;
  const effects = new Map<Call, Effect[]>();
  // In reverse, so that each `mv` knows whether a later call destroys its target.
  const destroyedLater = new Set<string>();
  for (const call of localCalls.toReversed()) {
    const fileEffects = call.files.flatMap((file) => createFileEffect(call, file));
    effects.set(call, [
      ...fileEffects,
      ...call.program === "mv" ? listLostSources(call, destroyedLater) : [],
      ...call.program === "git"
        ? listGitEffects(call, deletedRefs)
          .filter(({ kind }) => canInspectRefs || kind !== "git-delete-refs")
        : [],
    ]);
    for (const { pattern } of fileEffects) destroyedLater.add(pattern);
  }
  return effects;
}

function createFileEffect(call: Call, file: FileUse): FileEffect[] {
  const { action, path, rawPath, recursive = false } = file;
  const keepsExisting = /^(?:cp|mv)$/.test(call.program) && call.hasFlag("-n", "--no-clobber");
  const overwrites = action === "write" ? !keepsExisting : action === "edit" &&
    EDITS_IN_PLACE.test(call.program);
  if (action !== "delete" && !overwrites) return [];
  const pattern = toGlobPattern(path);
  const { pathContext } = call.context;
  const isTemporary = categorizePath(path, pathContext) === "disposable" &&
    !isWithin(path, pathContext.project);
  if (pattern === undefined || isTemporary || /^\/(?:dev|proc|sys)\//.test(path)) return [];
  return [{
    kind: action === "delete" ? "delete" : "overwrite",
    pattern,
    recursive,
    followsLink: /\/\.?$/.test(rawPath) ||
      (action !== "delete" && (file.isRedirection || !REPLACES_LINK.test(call.program))),
  }];
}

/** Returns `path` as a glob, or undefined if a symbolic value leaves its directory unknown. */
function toGlobPattern(path: string): string | undefined {
  if (!hasSymbolicValue(path)) return path;
  // A filter of `find`, such as `-mtime`, selects an unknown subset of the names.
  const searchRoot = path.split("/**/")[0];
  const isSearchResult = searchRoot !== path && !hasSymbolicValue(searchRoot);
  return isSearchResult ? replaceSymbolicValues(path, "*") : undefined;
}

/** A moved file is lost if other files are moved onto the same name, or its target is destroyed. */
function listLostSources(call: Call, destroyedLater: ReadonlySet<string>): FileEffect[] {
  const sources = call.files.filter(({ action }) => action === "move");
  const targets = call.files.filter(({ action }) => action === "write").map(({ path }) => path);
  const sharesTarget = sources.some(({ path }) => hasWildcard(path)) && !targets.some(hasWildcard);
  const isLost = sharesTarget ||
    targets.some((path) => [path, ...listAncestors(path)].some((each) => destroyedLater.has(each)));
  return isLost
    ? sources.flatMap((source) => createFileEffect(call, { ...source, action: "delete" }))
    : [];
}
