import { resolve } from "pathe";
import type { Environment, VariablePaths } from "../../core/environment.ts";
import { asNonBlankString, isObject, type JsonObject } from "../../core/json.ts";
import type { SkillDiscovery, SkillRoot } from "../../core/skill_discovery.ts";
import { listSubdirectories } from "../../ledger/discovery/directories.ts";
import { stringifyField } from "../../ledger/discovery/frontmatter.ts";
import { readJsonFileOrEmpty } from "../json_file.ts";
import { readHostSettings } from "./host_settings.ts";

/** Returns the skill roots and lookup rules of Qwen Code for `paths.project`. */
export function getSkillDiscovery(paths: VariablePaths, environment: Environment): SkillDiscovery {
  const { project, home, qwenHome } = paths;
  const scopes = readHostSettings(paths, environment);
  const listSettingValues = (key: string) =>
    scopes
      .map(({ settings }) => isObject(settings?.skills) ? settings.skills[key] : undefined)
      .flatMap((list) => Array.isArray(list) ? list : [])
      .flatMap((item) => asNonBlankString(item)?.trim() ?? []);
  const disabledLevels = listSettingValues("disabledLevels");
  const createRoots = (level: string, directories: string[]) =>
    directories.map((path) => ({ path, isCertain: !disabledLevels.includes(level) }));
  const customDirectories = listSettingValues("directories").map((text) =>
    text.replace(/\$(?:(\w+)|\{(\w+)\})/g, (reference, bareName, bracedName) => {
      const value = environment[bareName ?? bracedName];
      return typeof value === "string" ? value : reference;
    })
  );
  const unreadableScope = scopes.find(({ problem }) => problem !== undefined);

  return {
    *listRoots() {
      if (resolve(project) !== resolve(home)) {
        yield* createRoots("project", [`${project}/.qwen/skills`, `${project}/.agents/skills`]);
      }
      yield* createRoots("user", [`${qwenHome}/skills`, `${home}/.agents/skills`]);
      for (const directory of customDirectories) {
        const path = resolve(project, directory.replace(/^~(?=$|[/\\])/, () => home));
        // The host may expand a variable in `directory` to another value.
        yield { path, isCertain: false };
      }
      for (const directory of listSubdirectories(`${qwenHome}/extensions`)) {
        yield getExtensionRoot(directory);
      }
    },
    // Variables stay unexpanded here, or a project could disable a name for the hook alone.
    disabledNames: new Set(listSettingValues("disabled").map((name) => name.toLowerCase())),
    incompleteReason: unreadableScope
      ? `Qwen Code's ${unreadableScope.scope} settings cannot be read: ${unreadableScope.problem}`
      : customDirectories.some((directory) => /\$[\w{]/.test(directory))
      ? "skills.directories uses a variable that agent-sec may not read"
      : undefined,
    rootsSettingName: "skills.directories",
    // An interrupted installation leaves these.
    ignoredPathPattern: /\.(?:backup|installing)-\d+-\d+$/,
    expansionPattern: /Base directory for this skill: ([^]{1,4096}?)\nImportant: /g,
    bundledRootName: "bundled",
    getLoadError,
  };
}

/** The root is uncertain, because the extension in `directory` may be disabled. */
function getExtensionRoot(directory: string): SkillRoot {
  const installation = readJsonFileOrEmpty(`${directory}/.qwen-extension-install.json`);
  const source = installation.type === "link" && asNonBlankString(installation.source) || directory;
  const name = asNonBlankString(
    readJsonFileOrEmpty(`${source}/qwen-extension.json`).name ??
      readJsonFileOrEmpty(`${source}/plugin.json`).name,
  );
  return { path: `${source}/skills`, isCertain: false, namePrefix: name && `${name}:` };
}

/** Mirrors the host's validation, so that a skill that it rejects shadows no other. */
function getLoadError(fields: JsonObject): string | undefined {
  const { name, description, model, allowedTools, paths } = fields;
  if (!isValidName(stringifyField(name))) return "its frontmatter has no valid name";
  if (!stringifyField(description)?.trim()) return "its frontmatter has no description";
  if (typeof (model ?? "") !== "string") return "its model is not a string";
  if (!isStringList(allowedTools ?? [])) return "its allowedTools are not a list";
  const globs = paths ?? [];
  if (!isStringList(globs) || globs.some((glob) => isOutsideProject(stringifyField(glob) ?? ""))) {
    return "its paths are not a list of patterns inside the project";
  }
}

function isValidName(name = ""): boolean {
  // The first test avoids compiling the Unicode classes.
  return /^[\w:.-]+$/.test(name) || /^[\p{L}\p{N}_:.-]+$/u.test(name);
}

function isStringList(value: unknown): value is unknown[] {
  return Array.isArray(value) && stringifyField(value) !== undefined;
}

function isOutsideProject(glob: string): boolean {
  return /^(?:[/\\]|[a-z]:)|(?:^|[/\\])\.\.(?:[/\\]|$)/i.test(glob.trim());
}
