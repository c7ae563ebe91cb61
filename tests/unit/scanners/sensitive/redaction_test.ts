import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { SENSITIVE_RULES } from "../../../../lib/scanners/sensitive/rules/all.ts";
import { scanSensitive } from "../../../../lib/scanners/sensitive/scan.ts";
import { scanStructured } from "../../../../lib/scanners/sensitive/structured.ts";
import { findPlaceholders, redactSpans } from "../../../../lib/text/placeholders.ts";
import { fillRandom, generatePassword, generateToken } from "../../../support/credentials.ts";
import { createPatternRule } from "./support.ts";

const RUNS = { seed: 3, numRuns: 400 };

const scanAndRedact = (text, options?) =>
  redactSpans(text, (scanSensitive(text, options)).findings);

const examples = SENSITIVE_RULES.flatMap(({ id, examples }) =>
  examples!.flagged.map((example) => ({ id, text: fillRandom(example).replace(/[«»]/g, "") }))
);
/**
 * Provider rules outnumber the others and are similar, so contextual rules get half of the samples.
 */
const isContextual = ({ id }: { id: string }) => /^(?:secret|http|url|phone|bank|private)/.test(id);
const example = fc.oneof(
  fc.constantFrom(...examples),
  fc.constantFrom(...examples.filter(isContextual)),
).map(({ text }) => text);
const noise = fc.oneof(
  fc.string({ unit: "grapheme", maxLength: 4 }),
  fc.constantFrom('"', "'", "\\", "\x1b[0m", "😀", "密码", "password=", "Bearer", "@", "%40", "12"),
);
const separator = fc.constantFrom(" ", "\n", "\r\n", "\t", "，");
const text = fc.array(fc.tuple(fc.oneof(example, noise), separator), { maxLength: 6 })
  .map((parts) => parts.flat().join(""));
const { value: json } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom(13912345678, 4539148803436467, 73918422, null, true),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("password", "phone", "name", "value", "a"), tie("value")),
  ),
}));

Deno.test("redaction leaves no finding, so a second one changes nothing", () =>
  fc.assert(
    fc.property(text, (original) => {
      const masked = scanAndRedact(original);
      assertEquals((scanSensitive(masked)).findings, []);
      assertEquals(scanAndRedact(masked), masked);
    }),
    RUNS,
  ));

Deno.test("findings are in order, never overlap and never split a character", () =>
  fc.assert(
    fc.property(text, (original) => {
      const options = {
        includeLowConfidence: true,
        customRules: [createPatternRule("half", /\ud83d/g)],
      };
      const { findings } = scanSensitive(original, options);
      assert(
        findings.every(({ start, end }, index) =>
          start < end && !(start < findings[index - 1]?.end)
        ),
      );
      assert((scanAndRedact(original, options)).isWellFormed());
    }),
    RUNS,
  ));

Deno.test("redacting JSON text keeps it valid", () =>
  fc.assert(
    fc.property(json, fc.constantFrom(0, 2), (value, indent) => {
      const original = JSON.stringify([value], null, indent);
      assertEquals(JSON.parse(scanAndRedact(original)).length, 1);
    }),
    RUNS,
  ));

Deno.test("redacting a JSON value leaves no finding in it", () =>
  fc.assert(
    fc.property(json, (value) => {
      const redacted = (scanStructured(value)).redact();
      assertEquals((scanStructured(redacted)).findings, []);
    }),
    RUNS,
  ));

Deno.test("redaction leaves typed placeholders that can be found again", () => {
  const masked = scanAndRedact(`${generateToken()} [REDACTED] for mira@fernwick.io`);
  assertEquals(masked, "[REDACTED_API_KEY] [REDACTED] for [REDACTED_EMAIL]");
  assertEquals(findPlaceholders(masked), ["[REDACTED_API_KEY]", "[REDACTED_EMAIL]"]);
});

Deno.test("a masked shell command keeps its quotes, operators and substitutions", () => {
  const commands = [
    (secret: string) => `PASSWORD=${secret};rm -rf build`,
    (secret: string) => `PASSWORD=${secret}&&rm -rf build`,
    (secret: string) => `mysql -p'${secret}' shop|sh`,
    (secret: string) => `x=$(login --password ${secret})>/dev/null`,
    (secret: string) => `TOKEN="$(rm -rf b2)" PASSWORD=\`rm -rf b2\` DB_PASSWORD="${secret}" run`,
  ];
  for (const command of commands) {
    assertEquals(
      scanAndRedact(command(generatePassword())),
      command("[REDACTED_GENERIC_SECRET_FIELD]"),
    );
  }
});
