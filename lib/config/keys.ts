import { type ConfigScope, SETTING_ENTRIES, type SettingKey } from "./table.ts";

/** The keys whose value is a list, each with the config files that may set it. */
export const LIST_KEYS = {
  "rules.patterns": ["system", "user", "project"],
  "rules.commands": ["system", "user", "project"],
  // A wrapper changes how every command is analyzed, so it has no budget of its own.
  "rules.wrappers": ["system", "user"],
  "forbiddenExceptions": ["system"],
  "exceptions": ["project"],
  "approvedSkills": ["project"],
} satisfies Record<string, ConfigScope[]>;

export type ListKey = keyof typeof LIST_KEYS;

/** Returns the list key that `name` spells, in any letter case. */
export function findListKey(name: string): ListKey | undefined {
  return (Object.keys(LIST_KEYS) as ListKey[]).find((key) =>
    key.toLowerCase() === name.toLowerCase()
  );
}

const SETTING_KEYS_BY_NAME = new Map(
  SETTING_ENTRIES.flatMap(([key, { variable = key }]) =>
    [key, variable].map((name) => [name.toLowerCase(), key] as const)
  ),
);

/** Returns the setting whose key or variable is `name`, in any letter case. */
export function findSettingKey(name: string): SettingKey | undefined {
  return SETTING_KEYS_BY_NAME.get(name.toLowerCase());
}
