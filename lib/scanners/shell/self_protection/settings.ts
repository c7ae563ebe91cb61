import type { HostSettingKeys } from "../../../core/host_protection.ts";
import { isObject, type JsonObject } from "../../../core/json.ts";

function getSetting(settings: JsonObject, dottedKey: string): unknown {
  return dottedKey.split(".")
    .reduce<unknown>((value, key) => isObject(value) ? value[key] : undefined, settings);
}

function getLastKey(dottedKey: string): string {
  return dottedKey.slice(dottedKey.lastIndexOf(".") + 1);
}

/** Returns one line for each environment variable that `settings` sets, sorted by name. */
export function listSettingsVariables(settings: JsonObject, keys: HostSettingKeys): string[] {
  return Object.entries(getSetting(settings, keys.environment) ?? {})
    .map((entry) => JSON.stringify(entry)).sort();
}

/** Returns one string for each hook or skill that `settings` disables. */
export function listDisabledChecks(settings: JsonObject, keys: HostSettingKeys): string[] {
  return [
    ...keys.disableFlags.filter((key) => getSetting(settings, key)),
    ...keys.disabledLists.flatMap((key) =>
      [getSetting(settings, key) || []].flat().map((name) => `${key} ${name}`)
    ),
  ];
}

/** Returns one string for each hook in `settings`, and for each option that enables more. */
export function listSettingsHooks(settings: JsonObject, keys: HostSettingKeys): string[] {
  const hooks = getSetting(settings, keys.hooks);
  const groups = Object.entries(isObject(hooks) ? hooks : {})
    .flatMap(([event, value]) => [value].flat().filter(isObject).map((group) => [event, group]));
  const options = keys.hookOptions.map((key) => [key, getSetting(settings, key)]);
  return [...groups, ...options.filter(([, value]) => value)].map((entry) => JSON.stringify(entry));
}

/** Returns true if `text`, a settings file, has the entry that enables agent-sec as a plugin. */
export function enablesOwnPlugin(text = ""): boolean {
  return /"agent-sec@[^"]{1,100}"\s*:\s*true\b/.test(text);
}

/** Returns true if `text`, a fragment of JSON or a jq filter, may disable hooks or skills. */
export function mayDisableChecks(text: string, keys: HostSettingKeys): boolean {
  const assignsFalse = String.raw`\\?["']?\s{0,9}[:=]\s{0,9}false\b(?![^,}\n]{0,80}true)`;
  const patterns = [
    ...keys.disableFlags.map((key) => `${getLastKey(key)}(?!${assignsFalse})`),
    ...keys.disabledLists.flatMap((key) => [
      String.raw`"${getLastKey(key)}"\s{0,9}:\s{0,9}\[\s{0,99}"`,
      String.raw`\b${key.replaceAll(".", "\\.")}`,
    ]),
  ];
  return patterns.some((pattern) => new RegExp(pattern).test(text));
}

/** Returns true if `text`, a fragment of JSON or a jq filter, may add or enable a hook. */
export function mayDeclareHooks(text: string, keys: HostSettingKeys): boolean {
  return /"hooks"\s{0,9}:\s{0,9}\[/.test(text) ||
    keys.hookOptions.some((key) => new RegExp(`[".]${getLastKey(key)}\\b`).test(text));
}
