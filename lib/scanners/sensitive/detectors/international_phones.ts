import { isPossiblePhoneNumber, isValidPhoneNumber } from "libphonenumber-js/min";
import { getLinePrefix, matchesAt } from "../text_offsets.ts";
import { INTERNATIONAL_PHONE, LABEL_DISTANCE, PHONE_LABEL } from "../rules/numbers.ts";
import type { Detector } from "../types.ts";
import { isStandaloneNumber } from "./number_boundaries.ts";

/** The end of a Chinese mobile number, which has its own rule, or of digits in base64. */
const EXCLUDED = /(?<=\+86[ -]?1\d{10}|(?<!\\)[A-Za-z\d]\+\d+)/y;
const LAST_GROUP = /[ ().-]*\d+$/;
const MIN_LENGTH = 9;
/** A number with this grouping is accepted even if its range is not yet assigned. */
const GROUPED = /^\+\d{1,3} \d{1,5} \d{3}/;
const TOLL_FREE = /^\+1\D*8(\d)\1/;

/** Validates `trigger`, a plus sign and digits, against the numbering plan of its country. */
export const INTERNATIONAL_PHONE_DETECTOR: Detector = {
  isPersonalDataOnly: true,
  pattern: /\+[1-9](?:[ ().-]{0,3}\d){7,17}/g,
  detect(text, trigger, matches) {
    if (matchesAt(EXCLUDED, text, trigger.end)) return trigger.end;
    const before = getLinePrefix(text, trigger.start, LABEL_DISTANCE);
    const isLabelled = PHONE_LABEL.test(before);
    let rawText = text.slice(trigger.start, trigger.end);
    const isArithmetic = /^\+\d+\.\d+$/.test(rawText) ||
      /^\+\d+$/.test(rawText) && /[\d)\]] ?$/.test(before);
    if (isArithmetic && !isLabelled) return trigger.end;
    const isNumber = isLabelled || GROUPED.test(rawText) && !/\d $/.test(before)
      ? isPossiblePhoneNumber
      : isValidPhoneNumber;
    const start = trigger.start - Number(/^\+\d{1,3}\)/.test(rawText) && before.endsWith("("));
    // The trigger can include digits that follow the number, so trailing groups are removed in turn.
    for (; rawText.length >= MIN_LENGTH; rawText = rawText.replace(LAST_GROUP, "")) {
      const end = trigger.start + rawText.length;
      if (!isStandaloneNumber(text, start, end)) continue;
      if (isNumber(rawText.replace(/\(0\)|[^\d+]/g, ""))) {
        matches.push({
          rule: INTERNATIONAL_PHONE,
          start,
          end,
          isLowConfidence: TOLL_FREE.test(rawText),
        });
        break;
      }
    }
    return trigger.end;
  },
};
