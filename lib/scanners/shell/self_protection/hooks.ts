import type { FileUse } from "../analysis/call.ts";
import { memoizeByContext } from "../paths/memoize.ts";
import type { PathContext } from "../paths/path_context.ts";
import { affectsAnyPath, classifyConfigurationFile } from "./files.ts";
import { mayDeclareHooks } from "./settings.ts";

const FRONT_MATTER_HOOKS = /^["']?hooks["']?[ \t]*:.*(?:\n(?:[ \t#].*)?$)*/m;

function listHostPaths({ hosts, project }: PathContext, kind: "hooks" | "definitions"): string[] {
  return hosts.flatMap(({ homeDirectory, projectDirectoryName, files }) =>
    [homeDirectory, `${project}/${projectDirectoryName}`]
      .flatMap((directory) => files[kind].map((entry) => `${directory}/${entry}`.toLowerCase()))
  );
}

const getHookPaths = memoizeByContext((pathContext) => listHostPaths(pathContext, "hooks"));
const getDefinitionPaths = memoizeByContext((pathContext) =>
  listHostPaths(pathContext, "definitions")
);

/** Returns true if writing `file` can add a hook or mod, or approve one, whatever its contents. */
export function isHookFile(file: FileUse, pathContext: PathContext): boolean {
  return !/\.md$/i.test(file.path) &&
    affectsAnyPath(file, getHookPaths(pathContext), pathContext);
}

/** Returns true if `file` defines a skill, subagent or command that a host loads. */
export function isDefinitionFile(file: FileUse, pathContext: PathContext): boolean {
  return /\.md$/i.test(file.path) && (/\/\.agents\/skills\//i.test(file.path) ||
    affectsAnyPath(file, getDefinitionPaths(pathContext), pathContext));
}

/** Returns the `hooks` block in the front matter of `markdown`, or undefined if it has none. */
export function findFrontMatterHooks(markdown: string): string | undefined {
  const [prefix, frontMatter = ""] = markdown.replaceAll("\r\n", "\n").split(/^\uFEFF?---$/m, 2);
  return prefix.trim() === "" ? FRONT_MATTER_HOOKS.exec(frontMatter)?.[0].trim() : undefined;
}

/** Returns true if the change that a command makes to `file` can add a hook or mod. */
export function mayAddHook(file: FileUse, pathContext: PathContext): boolean {
  const { action, path, text = "" } = file;
  if (action === "delete" || action === "move") return false;
  if (isHookFile(file, pathContext)) return true;
  const configuration = classifyConfigurationFile(path, pathContext);
  if (configuration?.kind === "settings") return mayDeclareHooks(text, configuration.host.settings);
  if (!isDefinitionFile(file, pathContext)) return false;
  return action === "write" ? findFrontMatterHooks(text) !== undefined : /\bhooks:/.test(text);
}
