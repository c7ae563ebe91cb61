import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { KnownValues } from "../../../lib/redaction/known_values.ts";
import { PlaceholderStore } from "../../../lib/redaction/placeholder_store.ts";
import {
  findPlaceholders,
  redactSpans,
  replacePlaceholders,
} from "../../../lib/text/placeholders.ts";
import { Sandbox } from "../../support/sandbox.ts";

const SEEDED = { seed: 15, numRuns: 150 };
const SOURCE = { label: "read_file a.txt", paths: [] };
const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom("\n", "\r\n", '"', "$&", "a", "7"),
    fc.string({ unit: "grapheme", minLength: 1, maxLength: 1 }),
  ),
});

function maskSpans(store, text, spans) {
  return store.issuePlaceholders(
    SOURCE,
    () => ({ isCredential: true }),
    (issue) => redactSpans(text, spans, issue),
  );
}

function restoreText(store, masked, source) {
  const issued = [...store.findIssued(findPlaceholders(masked)).values()].flat();
  const values = store.findValues(issued, source);
  return replacePlaceholders(masked, (placeholder) => values.get(placeholder) ?? "MISSING");
}

Deno.test("masking and then restoring gives the original text", () => {
  using sandbox = new Sandbox();
  const value = anyText.map((text) => text.trim()).filter((text) => text !== "");
  let sessionCount = 0;
  fc.assert(
    fc.property(fc.array(fc.tuple(anyText, value), { minLength: 1 }), (pairs) => {
      let text = "";
      const spans = pairs.map(([gap, secret]) => {
        text += gap + secret;
        return { start: text.length - secret.length, end: text.length, type: "secret" };
      });
      const store = new PlaceholderStore(sandbox.root, `session ${sessionCount++}`);
      assertEquals(restoreText(store, maskSpans(store, text, spans), text), text);
    }),
    SEEDED,
  );
});

Deno.test("values whose short tags collide get different placeholders", () => {
  using sandbox = new Sandbox();
  // Among 20,000 values, two share a 24-bit tag with a probability above 0.99999.
  const values = Array.from({ length: 20_000 }, (_, index) => `id-${100_000 + index}`);
  const text = values.join(" ");
  const spans = values.map((_, index) => ({ start: index * 10, end: index * 10 + 9, type: "id" }));
  const store = new PlaceholderStore(sandbox.root, "one");
  const masked = maskSpans(store, text, spans);
  assertEquals(new Set(findPlaceholders(masked)).size, values.length);
  assertEquals(maskSpans(store, text, spans), masked);
  assertEquals(restoreText(store, masked, text), text);
});

Deno.test("a known value is found in base64 at any offset and in a URL", () => {
  using sandbox = new Sandbox();
  let sessionCount = 0;
  fc.assert(
    fc.property(
      fc.string({ minLength: 12, size: "medium" }),
      fc.string(),
      fc.string(),
      (value, before, after) => {
        const knownValues = new KnownValues(sandbox.stateDirectory, `session ${sessionCount++}`);
        knownValues.addValues([{ value, rule: "rule", type: "secret", severity: "deny" }]);
        const bytes = Buffer.from(before + value + after);
        const wrapped = bytes.toString("base64").replace(/.{8}/g, "$&\n");
        for (
          const text of [
            bytes.toString(),
            wrapped,
            bytes.toString("base64url"),
            `?q=${encodeURIComponent(value)}&`,
          ]
        ) {
          assert(knownValues.findMatches(text).length > 0, text);
        }
        assertEquals(
          knownValues.findMatches(`${value.slice(1)} ${value.slice(0, -1)}\0`.replace(value, "")),
          [],
        );
      },
    ),
    SEEDED,
  );
});
