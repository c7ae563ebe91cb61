import {
  isPinned,
  isStricter,
  type MergedSettings,
  mergeSettings,
  type PartialValues,
} from "./merge.ts";
import { SETTING_ENTRIES } from "./table.ts";

/**
 * Raises each value of `merged` to the minimum that the administrator's `systemValues` set, which
 * pin other settings as the user's do. A value that no source set becomes the administrator's.
 */
export function applySystemMinimum(merged: MergedSettings, systemValues: PartialValues): void {
  if (Object.keys(systemValues).length === 0) return;
  const minimums = mergeSettings({ user: systemValues, environment: {}, project: {} }).values;
  const values: PartialValues = merged.values;
  const tightenedFrom: PartialValues = merged.tightenedFrom;

  for (const [key, definition] of SETTING_ENTRIES) {
    if (!isPinned(key, definition, systemValues)) continue;
    const [value, minimum, source] = [values[key], minimums[key], merged.sources[key]];
    const isSet = source !== "default";
    // Limits and retention periods have no ordering for a project, but a user may raise them.
    const isTighter = isSet &&
      (isStricter(definition, value, minimum) ||
        (typeof value === "number" && value > Number(minimum)));
    if (isSet && value !== minimum) {
      // Guards preserve what the looser of the two values did and the stricter one does not.
      const looserValue = isTighter ? minimum : value;
      if (!(key in tightenedFrom) || isStricter(definition, looserValue, tightenedFrom[key])) {
        tightenedFrom[key] = looserValue;
      }
      if (isTighter) continue;
      if (source !== "profile") merged.rejectedOverrides.push({ key, source, value });
    }
    values[key] = minimum;
    if (key in systemValues || value !== minimum || minimum !== definition.default) {
      merged.sources[key] = "system";
    }
  }
}
