import { KeywordIndex } from "../../text/keyword_index.ts";
import type { Match } from "./types.ts";

/** Bounds the memory of the index. */
const MAX_VALUE_COUNT = 2000;
/** Rules of this confidence match by format, so they already find every occurrence. */
const FORMAT_RULE_CONFIDENCE = 0.94;
/** Excludes numbers and short words, which occur by chance, and values whose escaping varies. */
const DISTINCTIVE = /^(?!\d+$|[a-z]{1,15}$)[^\n\\"']{8,512}$/;

/** Returns the other occurrences of the credentials in `matches` that were found by context. */
export function findRepeats(text: string, matches: Match[]): Match[] {
  const matchByValue = new Map<string, Match>();
  for (const match of matches) {
    if (match.isLowConfidence || match.rule.category !== "credential") continue;
    const value = text.slice(match.start, match.end);
    if (match.rule.confidence < FORMAT_RULE_CONFIDENCE && DISTINCTIVE.test(value)) {
      matchByValue.set(value, match);
    }
    if (matchByValue.size === MAX_VALUE_COUNT) break;
  }
  if (matchByValue.size === 0) return [];
  const index = new KeywordIndex<Match>();
  for (const [value, match] of matchByValue) index.addKeyword(value, match);
  const repeats: Match[] = [];
  index.searchText(text, (match, start, end) => {
    if (start !== match.start && !(end <= repeats[repeats.length - 1]?.end)) {
      repeats.push({ ...match, start, end });
    }
  });
  return repeats;
}
