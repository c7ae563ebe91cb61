import {
  SETTING_ENTRIES,
  type SettingDefinition,
  type SettingKey,
  type Settings,
  type SettingSource,
  type SettingValues,
} from "./table.ts";

/** The valid values that one source sets. */
export type PartialValues = Partial<Record<SettingKey, unknown>>;

/** A language loosens nothing, and the origin of a data directory is checked separately. */
const UNRESTRICTED_KEYS: SettingKey[] = ["language", "trail.dir"];

export type MergedSettings = Pick<
  Settings,
  "values" | "sources" | "rejectedOverrides" | "tightenedFrom"
>;

/**
 * Merges the sources by trust. A repository controls its own config file and, through `.env`, the
 * environment, so neither may loosen what `user` sets.
 */
export function mergeSettings(
  { user, environment, project }: Record<"user" | "environment" | "project", PartialValues>,
  isEnvironmentUntrusted = false,
): MergedSettings {
  const values: PartialValues = {};
  const sources = {} as Settings["sources"];
  const tightenedFrom: Record<string, unknown> = {};
  const rejectedOverrides: Settings["rejectedOverrides"] = [];

  for (const [key, definition] of SETTING_ENTRIES) {
    const setValue = (value: unknown, source: SettingSource) => {
      values[key] = value;
      sources[key] = source;
    };
    const tightenValue = (value: unknown, source: SettingSource) => {
      if (value === undefined || value === values[key]) return;
      if (!isStricter(definition, value, values[key])) {
        rejectedOverrides.push({ key, source, value });
        return;
      }
      tightenedFrom[key] = values[key];
      setValue(value, source);
    };

    if (key in user) setValue(user[key], "user");
    else setValue(definition.default, "default");

    const { protectValue } = definition;
    if (values.profile === "protect" && protectValue !== undefined) {
      // The user's explicit mode overrides their own profile, but not a profile from elsewhere.
      const isOverridden = key in user && sources.profile === "user";
      if (!isOverridden && !isStricter(definition, values[key], protectValue)) {
        setValue(protectValue, "profile");
      }
    }

    const isFromProjectProfile = sources[key] === "profile" && sources.profile === "project";
    const isUntrusted = isEnvironmentUntrusted && !UNRESTRICTED_KEYS.includes(key);
    if (isUntrusted || isFromProjectProfile || isPinned(key, definition, user)) {
      tightenValue(environment[key], "environment");
    } else if (environment[key] !== undefined) setValue(environment[key], "environment");
    tightenValue(project[key], "project");
  }
  return { values: values as SettingValues, sources, rejectedOverrides, tightenedFrom };
}

/** Returns true if `value` is stricter than `otherValue`. Without an ordering, none is. */
export function isStricter(
  { type: { getStrictness } }: SettingDefinition<unknown>,
  value: unknown,
  otherValue: unknown,
): boolean {
  return getStrictness !== undefined && getStrictness(value) > getStrictness(otherValue);
}

/** Returns true if a config file with `values` forbids less trusted sources to loosen `key`. */
export function isPinned(
  key: SettingKey,
  { type, pinnedBy = [] }: SettingDefinition<unknown>,
  values: PartialValues,
): boolean {
  if (key in values) return true;
  if (values.profile === "protect") return type.getStrictness !== undefined;
  return pinnedBy.some((pinningKey) => pinningKey in values);
}
