import { closest } from "fastest-levenshtein";
import type { Localized } from "../core/localized.ts";
import { localizeConfigMessage } from "../messages/config.ts";
import { LIST_KEYS } from "./keys.ts";
import { SETTING_ENTRIES } from "./table.ts";

/** Returns the member of `names` with the smallest edit distance to `misspelledName`. */
export function findNearestName(misspelledName: string, names: readonly string[]): string {
  return closest(misspelledName.slice(0, 64), names);
}

/** Reports the unknown key `name` at `location`, with the nearest valid key. */
export function describeUnknownKey(location: string, name: string): Localized {
  const keys = [...SETTING_ENTRIES.map(([key]) => key), ...Object.keys(LIST_KEYS)];
  const nearestKey = findNearestName(name, keys);
  // Anything but a plain name may be a pasted secret.
  const displayName = /^[A-Za-z_.-]{1,48}\d?$/.test(name) ? `"${name}"` : "(not shown)";
  return localizeConfigMessage(({ unknownKey }) => unknownKey(location, displayName, nearestKey));
}
