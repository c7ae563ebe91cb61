import type { Localized } from "../core/localized.ts";
import { localizeConfigMessage } from "../messages/config.ts";

const SHORT_WORD_OR_NUMBER = /^(?:[A-Za-z]{1,12}|-?[\d.]{1,5})$/;

/** Reports the invalid value `text` at `location`. It is quoted only if it cannot be a secret. */
export function describeInvalidValue(
  location: string,
  text: string,
  expectedValues: string,
): Localized {
  const value = SHORT_WORD_OR_NUMBER.test(text) ? text : undefined;
  return localizeConfigMessage(({ invalidValue }) => invalidValue(location, value, expectedValues));
}
