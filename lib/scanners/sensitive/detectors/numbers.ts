import { combineAlternatives, combineSequence } from "../patterns.ts";
import { getLinePrefix, getMatchEnd, matchAt, matchesAt } from "../text_offsets.ts";
import { LABEL_DISTANCE, NUMBER_RULES, type NumberRule } from "../rules/numbers.ts";
import type { Detector } from "../types.ts";
import { isStandaloneNumber } from "./number_boundaries.ts";

/** A longer run is read in overlapping chunks. */
const MAX_RUN_LENGTH = 4096;
const MAX_NUMBER_LENGTH = 40;
const RUN = new RegExp(`[\\d ().+-]{0,${MAX_RUN_LENGTH}}[Xx]?`, "y");
const DIGITS = /\d*/y;
const CLOSE_LABEL_DISTANCE = 12;
/** Matches a preceding group of four characters, as in a hex dump or an invalid IBAN. */
const EARLIER_GROUP = /(?:^|\s)(?:[A-Z]{2}\d\d|[\dA-F]{4}) $/;
/** Labels of numbers that are not personal data. */
const NON_PERSONAL_LABEL = combineSequence(
  combineAlternatives(
    /(?:\b|_)(?:u?id|ts|sn|seq|at|ns|ms|us|runs?|jobs?)|[a-z]I[dD]|\bID|SKU|sku|ISBN|IMEI|imei/,
    /[Tt](?:ime(?:stamp)?|otal|racking(?: number)?|icket)|[Oo](?:rder(?:[ _]?[Nn](?:o|umber))?|ffset)/,
    /[Ss](?:ize|erial|eed)|[Bb](?:ytes|uild)|[Ii](?:nvoice|node)|[Cc]ount|[Vv]ersion|[Nn]once/,
    /[Hh]ash|[Ll]ength|[Aa]mount|[Pp]art|单号?|编号|流水号|序列号|时间戳|批次号?|金额|大小/,
  ),
  /(?:\\?["'])?[ :：=#是为]{0,4}(?:\\?["'])?$/,
);
/** A unit, or the month that follows a size in the output of `ls -l`. */
const UNIT =
  / (?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec) | ?(?:bytes|[KMG]i?B\b|[mnµ]s(?![\w-])|字节|元)/y;

/** Finds personal numbers in the run of digits and separators that contains `trigger`. */
export const NUMBER_DETECTOR: Detector = {
  isPersonalDataOnly: true,
  // Nine digits, except in dates, decimals, IP addresses and timestamps.
  pattern: combineSequence(
    /\d(?<!\d\.?\d)/g,
    /(?!\d{3}-\d\d-\d\d\b|\d*\.\d{5}|\d{0,2}(?:\.\d{1,3}){3}(?![.\d]))/,
    /(?!(?<=1)[5-9]\d{8}(?:\d{3})?\b)(?:[ ().-]{0,2}\d){8}/,
  ),
  detect(text, trigger, matches) {
    let start = trigger.start;
    while (start > trigger.start - 2 && "(+".includes(text[start - 1] ?? " ")) start--;
    const end = getMatchEnd(RUN, text, trigger.end);
    // Includes the next character, so that a pattern can test for a word boundary.
    const run = text.slice(start, end + 1);
    for (const rule of NUMBER_RULES) {
      for (
        let regexMatch, searchOffset = 0;
        (regexMatch = matchAt(rule.pattern, run, searchOffset));
      ) {
        const match = matchNumber(rule, text, start + regexMatch.index, regexMatch[0]);
        if (match !== undefined) matches.push(match);
        searchOffset = match === undefined
          ? getMatchEnd(DIGITS, run, regexMatch.index + 1)
          : match.end - start;
      }
    }
    return run.length > MAX_RUN_LENGTH ? end - MAX_NUMBER_LENGTH : end;
  },
};

function matchNumber(rule: NumberRule, text: string, start: number, rawText: string) {
  const end = start + rawText.length;
  if (!isStandaloneNumber(text, start, end)) return undefined;
  const before = getLinePrefix(text, start, LABEL_DISTANCE);
  const digits = rawText.replace(/\D/g, "");
  if (!rule.validate({ rawText, digits, isLabelled: rule.label.test(before) })) return undefined;
  if (rawText[4] === " " && EARLIER_GROUP.test(before)) return undefined;
  // A resident ID is often labelled "id", and its date and checksum rarely match by chance.
  const isNonPersonal = rule.type !== "cn_id" && NON_PERSONAL_LABEL.test(before) ||
    matchesAt(UNIT, text, end);
  if (isNonPersonal && !rule.label.test(before.slice(-CLOSE_LABEL_DISTANCE))) return undefined;
  return { rule, start, end, doubtful: rule.samples?.test(digits) };
}
