import { assertEquals } from "@std/assert";
import { scanSensitive } from "../../../../lib/scanners/sensitive/scan.ts";
import { fillRandom } from "../../../support/credentials.ts";

/**
 * Asserts that the findings are exactly the parts of `template` between « and », and returns them.
 */
export function assertFindsMarked(template: string, options = {}) {
  const marked = fillRandom(template);
  const text = marked.replace(/[«»]/g, "");
  const { findings } = scanSensitive(text, options);
  assertEquals(
    findings.map(({ start, end }) => text.slice(start, end)),
    [...marked.matchAll(/«([^»]*)»/g)].map(([, value]) => value),
    `in ${JSON.stringify(text)}`,
  );
  return findings;
}

export function createPatternRule(id: string, pattern: RegExp) {
  const find = (text: string) =>
    [...text.matchAll(pattern)].map((hit) => ({
      start: hit.index,
      end: hit.index + hit[0].length,
    }));
  return { id, severity: "warn" as const, find };
}
