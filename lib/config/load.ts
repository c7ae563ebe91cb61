import type { Environment, VariableSource } from "../core/environment.ts";
import type { HostProtection } from "../core/host_protection.ts";
import type { Language, Localized } from "../core/localized.ts";
import { TextCache } from "../core/text_cache.ts";
import { localizeConfigMessage } from "../messages/config.ts";
import { type ConfigFile, readConfigFile } from "./config_file.ts";
import { describeInvalidValue } from "./invalid_value.ts";
import { mergeSettings, type PartialValues } from "./merge.ts";
import { type FixedPaths, getAuditLogDirectory, getFixedPaths } from "./paths.ts";
import { applySystemMinimum } from "./system_minimum.ts";
import { type DeclaredRules, SETTING_ENTRIES, SETTINGS, type Settings } from "./table.ts";

export interface SettingsRequest {
  projectDirectory: string;
  environment: Environment;
  isEnvironmentUntrusted?: boolean;
  host: VariableSource;
  /** Needed by every caller that goes on to scan commands or file changes. */
  listHostProtections?(paths: FixedPaths, environment: Environment): HostProtection[];
}

const declaredRulesCache = new TextCache<DeclaredRules>();

/** Reads the config files and the variables, and returns the effective settings of the project. */
export async function loadSettings(
  request: SettingsRequest,
  paths: FixedPaths = getFixedPaths(request.projectDirectory, request.environment),
): Promise<Settings> {
  const system = readConfigFile(paths.systemConfig, "system");
  const user = readConfigFile(paths.userConfig, "user");
  const project = readConfigFile(paths.projectConfig, "project");
  const problems = [...system.problems, ...user.problems, ...project.problems];
  const environment = "trail.dir" in user.values || "trail.dir" in system.values
    ? request.environment
    : await dropProjectDataDirectory(request, paths, problems);
  const merged = mergeSettings({
    user: user.values,
    environment: parseVariables(environment, problems),
    project: project.values,
  }, request.isEnvironmentUntrusted);
  applySystemMinimum(merged, system.values);
  const { language, "trail.dir": dataDirectory } = merged.values;
  return {
    ...merged,
    problems,
    environment,
    declaredRules: getDeclaredRules([system, user, project]),
    language: language === "auto" ? getLocaleLanguage(environment) : language,
    paths: {
      ...paths,
      auditLogDirectory: getAuditLogDirectory(paths, dataDirectory),
      hostProtections: request.listHostProtections?.(paths, environment),
    },
  };
}

/** Returns the same object while `files` are unchanged, for which the compiled rules are cached. */
function getDeclaredRules(files: ConfigFile[]): DeclaredRules | undefined {
  const declared = collectDeclaredRules(files);
  if (declared === undefined) return undefined;
  const filesWithText = files.filter(({ text }) => text !== undefined);
  const key = filesWithText.map(({ path }) => path).join("\0");
  const source = filesWithText.map(({ text }) => text).join("\0");
  return declaredRulesCache.getOrParse(key, source, () => declared);
}

/** Returns the custom rules of `files`, or undefined if they declare none. */
function collectDeclaredRules(files: ConfigFile[]): DeclaredRules | undefined {
  const collectLists = (name: keyof DeclaredRules) =>
    files.map(({ path, scope, lists }) => ({ path, scope, items: lists[`rules.${name}`] ?? [] }))
      .filter(({ items }) => items.length > 0);
  const declared = {
    patterns: collectLists("patterns"),
    commands: collectLists("commands"),
    wrappers: collectLists("wrappers"),
  };
  return Object.values(declared).some((lists) => lists.length > 0) ? declared : undefined;
}

/**
 * Returns `environment` without an `AGENT_SEC_DATA_DIR` that the project's own files set, which
 * could move the audit log into the work tree. A dropped value is reported in `problems`.
 */
async function dropProjectDataDirectory(
  { environment, host }: SettingsRequest,
  paths: FixedPaths,
  problems: Localized[],
): Promise<Environment> {
  const variable = SETTINGS["trail.dir"].variable!;
  const value = environment[variable];
  const override = value?.trim() && await host.findProjectOverride(paths, variable, value);
  if (!override) return environment;
  const { path, readError, userValue } = override;
  problems.push(
    localizeConfigMessage((messages) =>
      readError === undefined
        ? messages.projectVariableIgnored(variable, path)
        : messages.unverifiedVariableIgnored(variable, path, readError)
    ),
  );
  return { ...environment, [variable]: userValue };
}

/** Returns the settings that `environment` holds. An invalid value is reported in `problems`. */
function parseVariables(environment: Environment, problems: Localized[]): PartialValues {
  const values: PartialValues = {};
  for (const [key, { variable, legacyVariable, ...definition }] of SETTING_ENTRIES) {
    if (variable === undefined) continue;
    const { name, type } = environment[variable] === undefined && legacyVariable
      ? legacyVariable
      : { name: variable, type: definition.type };
    const text = environment[name]?.trim();
    if (!text) continue;
    values[key] = type.parse(text);
    if (values[key] === undefined) {
      problems.push(describeInvalidValue(name, text, type.expectedValues));
    }
  }
  return values;
}

function getLocaleLanguage({ LC_ALL, LC_MESSAGES, LANG }: Environment): Language {
  return (LC_ALL || LC_MESSAGES || LANG)?.toLowerCase().startsWith("zh") ? "zh" : "en";
}
