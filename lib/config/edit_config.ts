import { applyEdits, createScanner, findNodeAtLocation, modify, parseTree } from "jsonc-parser";
import { isObject, type JsonObject } from "../core/json.ts";
import { ignoreNotFound, pathExists, replacePrivateFile, withLock } from "../platform/files.ts";
import { describeConfigError } from "./parse_error.ts";
import { CONFIG_VERSION, listConfigEntries, parseConfig, readConfigText } from "./config_file.ts";
import { findSettingKey } from "./keys.ts";
import type { Paths, SettingKey } from "./table.ts";

/** Sets `key` in the user's config file, or removes it if `value` is undefined. */
export function editConfig(paths: Paths, key: SettingKey, value: unknown): Promise<void> {
  return withLock(`${paths.stateDirectory}/config.lock`, () => {
    // The file may be a link into the user's dotfiles, and must remain a link.
    const path = ignoreNotFound(() => Deno.realPathSync(paths.userConfig)) ?? paths.userConfig;
    let text = "";
    try {
      if (pathExists(path)) text = readConfigText(path);
      parseConfig(text);
    } catch (error) {
      throw new Error(`Cannot change ${paths.userConfig}: ${describeConfigError(text, error)}`);
    }
    replacePrivateFile(path, applySetting(text, key, value));
  });
}

/** Returns the JSONC `original` with `key` set or removed, preserving comments and layout. */
export function applySetting(original: string, key: SettingKey, value: unknown): string {
  const eol = original.includes("\r\n") ? "\r\n" : "\n";
  const initialText =
    `${original.trimEnd()}${eol}{${eol}  "version": ${CONFIG_VERSION}${eol}}${eol}`;
  let text = parseTree(original) ? original : initialText.trimStart();
  const [path = choosePropertyPath(parseConfig(text), key)] = listKeyPaths(text, key);
  // Every other spelling of the key, and a duplicate of this one, would override the new value.
  const keptCount = value === undefined ? 0 : 1;
  for (
    let keyPaths;
    (keyPaths = listKeyPaths(text, key)).length > keptCount ||
    countOccurrences(text, keyPaths[0]) > keptCount;
  ) {
    text = removeProperty(text, keyPaths.at(-1)!);
  }
  if (value === undefined) return text;
  // New keys go first: after the last one, they would come between it and its comment.
  const options = {
    formattingOptions: { insertSpaces: true, tabSize: 2, eol },
    getInsertionIndex: () => 0,
  };
  return applyEdits(text, modify(text, path, value, options));
}

function listKeyPaths(text: string, key: SettingKey): string[][] {
  return listConfigEntries(parseConfig(text)).map(([path]) => path).filter((path) =>
    findSettingKey(path.join(".")) === key
  );
}

function countOccurrences(text: string, path: string[] | undefined): number {
  if (path === undefined) return 0;
  const parentNode = findNodeAtLocation(parseTree(text)!, path.slice(0, -1));
  return parentNode?.children?.filter((property) => property.children?.[0].value === path.at(-1))
    .length ?? 0;
}

/** Returns the path for a new `key`, inside its group's object if `config` has one in any case. */
function choosePropertyPath(config: JsonObject, key: SettingKey): string[] {
  const [group, name] = key.split(".");
  if (name === undefined) return [key];
  const existingGroup = Object.keys(config).find((existing) =>
    existing.toLowerCase() === group.toLowerCase()
  );
  return existingGroup === undefined || isObject(config[existingGroup])
    ? [existingGroup ?? group, name]
    : [key];
}

/** Removes the property at `path`. jsonc-parser's `modify` would also remove adjacent comments. */
function removeProperty(text: string, path: string[]): string {
  const property = findNodeAtLocation(parseTree(text)!, path)?.parent;
  if (property === undefined) {
    throw new Error(`Cannot change the config: "${path[0]}" is in it twice`);
  }
  const end = property.offset + property.length;
  const scanner = createScanner(text, true);
  scanner.setPosition(end);
  scanner.scan();
  const next = scanner.getTokenOffset();
  const after = text[next] === "," ? text.slice(end, next) + text.slice(next + 1) : text.slice(end);
  const before = text.slice(0, property.offset);
  return /^\r?\n/.test(after) ? before.replace(/\r?\n[ \t]*$/, "") + after : before + after;
}
