import { assert } from "@std/assert";
import * as fc from "fast-check";
import { NAMED_VALUE_DETECTOR } from "../../../../lib/scanners/sensitive/detectors/named_values.ts";
import { PREFIXED_TOKEN_DETECTOR } from "../../../../lib/scanners/sensitive/detectors/tokens.ts";
import { normalizeText } from "../../../../lib/scanners/sensitive/normalize_text.ts";
import { SENSITIVE_RULES } from "../../../../lib/scanners/sensitive/rules/all.ts";
import { scanSensitive } from "../../../../lib/scanners/sensitive/scan.ts";
import { fillRandom } from "../../../support/credentials.ts";

const examples = SENSITIVE_RULES.flatMap(({ examples }) => [...examples.flagged, ...examples.clean])
  .map((example) => fillRandom(example).replace(/[«»]/g, ""));
const texts = fc.array(
  fc.tuple(fc.constantFrom(...examples), fc.constantFrom(" ", "\n", ";", "x", "")),
  { maxLength: 4 },
).map((parts) => normalizeText(parts.flat().join("")).text);

Deno.test("calling a detector at every offset finds nothing that its keywords miss", () =>
  fc.assert(
    fc.property(texts, (text) => {
      const { findings } = scanSensitive(text, { includeLowConfidence: true });
      for (const detector of [PREFIXED_TOKEN_DETECTOR, NAMED_VALUE_DETECTOR]) {
        const matches = [];
        for (let start = 0; start < text.length;) {
          start = Math.max(start + 1, detector.detect(text, { start, end: start + 1 }, matches));
        }
        for (const { start, end } of matches) {
          const isCovered = findings.some((finding) =>
            finding.start <= start && finding.end >= end
          );
          assert(isCovered, `not reported: ${text.slice(start, end)}`);
        }
      }
    }),
    { seed: 7, numRuns: 1500 },
  ));
