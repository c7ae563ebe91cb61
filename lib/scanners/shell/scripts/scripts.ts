import type { Call } from "../analysis/call.ts";
import { detectScriptLanguage } from "../analysis/interpreters.ts";
import { hasSymbolicValue } from "../analysis/symbolic_values.ts";
import { getBaseName, isWithin, toPortablePath } from "../paths/path_context.ts";
import { isDotEnv } from "../paths/sensitive.ts";
import { listPackageScripts } from "./package_scripts.ts";
import { listRecipes } from "./recipes.ts";
import type { ReadText, Script } from "./types.ts";

/** Paths of installed software, which is not the project's own code. */
const INSTALLED_PATH =
  /^\/(?:usr|bin|sbin|opt|nix|snap|etc|dev|System|Library|Applications)\/|^~\/\.|\/(?:node_modules|\.?venv|site-packages|vendor)\//;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun|npm-run-all|run-[sp])$/;

/**
 * Returns the code in the workspace that `call` would run. `interpreterLanguage` is set if an
 * interpreter started the program, which is then a file name even without a slash.
 */
export function listScripts(call: Call, interpreterLanguage?: string): Script[] {
  const { pathContext, target, cwd } = call.context;
  const { fileReader, project } = pathContext;
  if (fileReader === undefined || target !== "local" || hasSymbolicValue(cwd)) return [];
  const readText: ReadText = (path) =>
    hasSymbolicValue(path) ? undefined : fileReader.readText(path);
  if (/^(?:g?make|just)$/.test(call.program)) {
    return call.isDryRun ? [] : listRecipes(call, readText);
  }
  if (PACKAGE_MANAGER.test(call.program)) {
    return call.isDryRun ? [] : listPackageScripts(call, readText);
  }
  if (interpreterLanguage === undefined && !call.argv[0]?.includes("/")) return [];
  const path = call.resolvePath(call.argv[0]);
  const location = isWithin(path, project)
    ? `.${path.slice(project.length)}`
    : toPortablePath(path, pathContext);
  const text = INSTALLED_PATH.test(location) || isDotEnv(path) ? undefined : readText(path);
  const language = text && (interpreterLanguage ?? detectScriptLanguage(text));
  if (!text || (language !== "shell" && language !== "python" && language !== "node")) return [];
  return [{ path, name: getBaseName(path), language, text, cwd, args: call.args }];
}

/** Returns the definition of the git alias `name` in the project's or the user's configuration. */
export function findGitAlias(call: Call, name: string): string | undefined {
  const { fileReader, project, home } = call.context.pathContext;
  const paths = [`${project}/.git/config`, `${home}/.gitconfig`, `${home}/.config/git/config`];
  for (const path of paths) {
    const sections = fileReader?.readText(path)?.replace(/\\\r?\n/g, "").split(/^[ \t]*\[/m) ?? [];
    const lines = sections.filter((section) => /^alias\]/i.test(section)).join("\n").split("\n");
    const definition = lines.map((line) => /^\s*([\w-]+)\s*=(.*)/.exec(line))
      .findLast((match) => match?.[1].toLowerCase() === name.toLowerCase())?.[2];
    // Git removes unescaped quotes from a value.
    if (definition !== undefined) return definition.replace(/\\(.)|"/g, "$1").trim();
  }
}
