import { createScan, type Scan, type Span } from "../../core/scan.ts";
import { KeywordIndex } from "../../text/keyword_index.ts";
import { DETECTORS } from "./detectors/all.ts";
import { findUnnamedValues } from "./detectors/unnamed_values.ts";
import { createFindings } from "./findings.ts";
import { normalizeText } from "./normalize_text.ts";
import { findRepeats } from "./repeats.ts";
import { matchAt } from "./text_offsets.ts";
import type { Detector, Match, SensitiveFinding, SensitiveOptions } from "./types.ts";

export type { CustomRule, SensitiveFinding, SensitiveOptions } from "./types.ts";

/** For each detector. It equals one trigger for every 16 characters of the largest input. */
const MAX_TRIGGER_COUNT = 4_200_000;

/** Maps the keywords of each detector to its index in `DETECTORS`. */
const KEYWORDS = new KeywordIndex<number>();
DETECTORS.forEach(({ keywords = [], ignoreCase }, index) => {
  for (const keyword of keywords) KEYWORDS.addKeyword(keyword, index, ignoreCase);
});

/** Finds credentials and personal data. The findings are sorted and never overlap. */
export function scanSensitive(
  original: string,
  options: SensitiveOptions = {},
): Scan<SensitiveFinding> {
  const { text, mapToOriginal } = normalizeText(original);
  const { matches, isComplete } = runDetectors(text, options);
  const unnamed = options.maximumRecall ? findUnnamedValues(text) : [];
  // `createFindings` searches the original, where a color code or an escape can split a value.
  const contextMatches = text === original ? [] : options.findContextMatches?.(text) ?? [];
  const allMatches = matches.concat(findRepeats(text, matches), unnamed, contextMatches).map(
    mapToOriginal,
  );
  const reason = isComplete ? undefined : "too many possible secrets to examine";
  return createScan(createFindings(original, allMatches, options), reason);
}

/** Calls each detector at each of its triggers in `text`. */
function runDetectors(
  text: string,
  { omitPersonalData }: SensitiveOptions,
): { matches: Match[]; isComplete: boolean } {
  const states = DETECTORS.map(() => ({ offset: 0, triggerCount: 0, matches: [] as Match[] }));
  function runDetector(index: number, start: number, end: number): void {
    const state = states[index];
    if (start < state.offset || ++state.triggerCount > MAX_TRIGGER_COUNT) return;
    state.offset = DETECTORS[index].detect(text, { start, end }, state.matches);
  }
  KEYWORDS.searchText(text, runDetector);
  DETECTORS.forEach((detector, index) => {
    if (omitPersonalData && detector.isPersonalDataOnly) return;
    for (let offset = 0, trigger; (trigger = findTrigger(detector, text, offset));) {
      runDetector(index, trigger.start, trigger.end);
      offset = Math.max(trigger.end, states[index].offset);
    }
  });
  return {
    matches: ([] as Match[]).concat(...states.map(({ matches }) => matches)),
    isComplete: states.every(({ triggerCount }) => triggerCount <= MAX_TRIGGER_COUNT),
  };
}

/** Returns the first trigger of `detector` at or after `offset`, other than a keyword. */
function findTrigger(detector: Detector, text: string, offset: number): Span | undefined {
  const match = detector.pattern && matchAt(detector.pattern, text, offset);
  if (match) return { start: match.index, end: match.index + match[0].length };
  return detector.findTrigger?.(text, offset);
}
