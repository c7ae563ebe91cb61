import { isObject, type JsonObject } from "../core/json.ts";
import type { Localized } from "../core/localized.ts";
import { TextCache } from "../core/text_cache.ts";
import { localizeConfigMessage } from "../messages/config.ts";
import { readBoundedTextFile } from "../platform/files.ts";
import { parseJsoncObject } from "../text/jsonc.ts";
import { findDuplicateKeyLine } from "./duplicate_keys.ts";
import { findConfigFile } from "./find_config.ts";
import { describeInvalidValue } from "./invalid_value.ts";
import { findListKey, findSettingKey, LIST_KEYS, type ListKey } from "./keys.ts";
import type { PartialValues } from "./merge.ts";
import { describeConfigError } from "./parse_error.ts";
import { type ConfigScope, SETTINGS } from "./table.ts";
import { describeUnknownKey } from "./unknown_key.ts";

export const CONFIG_VERSION = 1;
const MAX_CONFIG_BYTES = 1024 * 1024;
/** A project's file could otherwise cause any amount of work, and of output at every event. */
const MAX_PROBLEM_COUNT = 20;

const RULE_ID_PATTERN = /^(?:[A-Za-z][\w.-]*\*?|\*)$/;

/** What stands in for an unreadable file: protecting too much is safer than too little. */
const FALLBACKS: Record<ConfigScope, Pick<ConfigFile, "values" | "lists">> = {
  system: { values: { profile: "protect" }, lists: { forbiddenExceptions: ["*"] } },
  user: { values: { profile: "protect" }, lists: {} },
  project: { values: {}, lists: {} },
};

export interface ConfigFile {
  path: string;
  scope: ConfigScope;
  /** Undefined if the file is absent or cannot be parsed. */
  text?: string;
  values: PartialValues;
  lists: Partial<Record<ListKey, unknown[]>>;
  problems: Localized[];
}

const parsedFiles = new TextCache<ConfigFile>();

/** Reads the config file at `path`, which may be absent. Errors are returned as `problems`. */
export function readConfigFile(path: string, scope: ConfigScope): ConfigFile {
  const { isPresent, problems } = findConfigFile(path);
  if (!isPresent) return { path, scope, values: {}, lists: {}, problems };
  let text: string | undefined;
  try {
    const source = text = readConfigText(path);
    const parseFile = () => parseConfigFile(source, path, scope);
    const file = parsedFiles.getOrParse(`${scope} ${path}`, source, parseFile);
    return { ...file, problems: [...file.problems, ...problems] };
  } catch (error) {
    const cause = describeConfigError(text, error);
    const problem = localizeConfigMessage((messages) =>
      messages.unreadableFile[scope](path, cause)
    );
    return { path, scope, ...FALLBACKS[scope], problems: [problem, ...problems] };
  }
}

function parseConfigFile(text: string, path: string, scope: ConfigScope): ConfigFile {
  const file: ConfigFile = { path, scope, text, values: {}, lists: {}, problems: [] };
  const entries = listConfigEntries(parseConfig(text));
  file.problems.push(...diagnoseConfigText(text, path));
  for (const [keyPath, value] of entries) {
    const describeProblem = addEntry(file, keyPath.join("."), value);
    if (describeProblem && file.problems.length < MAX_PROBLEM_COUNT) {
      file.problems.push(describeProblem());
    }
  }
  return file;
}

/** Returns the text of the config file at `path`, which has a directory entry. */
export function readConfigText(path: string): string {
  const text = readBoundedTextFile(path, MAX_CONFIG_BYTES);
  if (text === undefined) throw new Error("it is a symbolic link whose target does not exist");
  return text;
}

/** Parses the `text` of a config file. Blank or comment-only text gives an empty object. */
export function parseConfig(text: string): JsonObject {
  const config = parseJsoncObject(text) ?? {};
  if ((config.version ?? CONFIG_VERSION) != CONFIG_VERSION) {
    throw new Error(`this agent-sec reads only "version": ${CONFIG_VERSION}`);
  }
  return config;
}

/** Lists each value of `config` with its path. `{"a": {"b": 1}}` and `{"a.b": 1}` both set `a.b`. */
export function listConfigEntries(config: JsonObject): [path: string[], value: unknown][] {
  return Object.entries(config).flatMap(([name, value]): [string[], unknown][] => {
    if (name === "version" || name === "$schema") return [];
    if (!isObject(value) || findSettingKey(name) || findListKey(name)) return [[[name], value]];
    return Object.entries(value).map(([childName, childValue]) => [[name, childName], childValue]);
  });
}

/** Reports the mistakes in `text` that parsing hides: no content, and duplicate keys. */
function diagnoseConfigText(text: string, path: string): Localized[] {
  if (text.trim() === "") return [localizeConfigMessage(({ emptyFile }) => emptyFile(path))];
  const lineNumber = findDuplicateKeyLine(text);
  if (lineNumber === undefined) return [];
  return [localizeConfigMessage(({ duplicateKey }) => duplicateKey(path, lineNumber))];
}

/** Adds the entry `name` to `file`. If it is invalid, returns a function that says why. */
function addEntry(file: ConfigFile, name: string, value: unknown): (() => Localized) | undefined {
  const { path, scope } = file;
  const key = findSettingKey(name);
  if (key !== undefined) {
    const { parse, expectedValues } = SETTINGS[key].type;
    const text = typeof value === "object" ? "" : String(value).trim();
    const parsed = text === "" ? undefined : parse(text);
    if (parsed === undefined) {
      return () => describeInvalidValue(`${path}: ${key}`, text, expectedValues);
    }
    file.values[key] = parsed;
    return;
  }
  const listKey = findListKey(name);
  if (listKey === undefined) return () => describeUnknownKey(path, name);
  const scopes: ConfigScope[] = LIST_KEYS[listKey];
  if (!scopes.includes(scope)) {
    return () => localizeConfigMessage(({ wrongScope }) => wrongScope(path, listKey, scopes));
  }
  if (!Array.isArray(value)) return () => describeInvalidValue(`${path}: ${listKey}`, "", "[…]");
  const isValidItem = (item: unknown) =>
    listKey !== "forbiddenExceptions" || (typeof item === "string" && RULE_ID_PATTERN.test(item));
  file.lists[listKey] = value.filter(isValidItem);
  if (value.every(isValidItem)) return;
  return () => describeInvalidValue(`${path}: an entry of ${listKey}`, "", '"git.clean", "git.*"');
}
