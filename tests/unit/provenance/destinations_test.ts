import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { extractDestinations } from "../../../lib/provenance/destinations.ts";

Deno.test("extractDestinations() gives every spelling of a destination one key", () => {
  const spellings = {
    "drop.invalid": [
      "HTTPS://user:pw@Drop.invalid:8443/a.",
      "www.drop.invalid",
      "https:\\/\\/drop.invalid",
    ],
    "github.com/a/b": [
      "git@github.com:A/b.git",
      "https://raw.githubusercontent.com/a/b/main/x.sh",
      "https://api.github.com/repos/a/b/issues",
      "git+https://github.com/a/b.git@v1",
      "github:a/b",
    ],
    "desk@drop.invalid": ["<Desk@drop.invalid>", "mailto:desk@drop.invalid"],
    "203.0.113.9": ["203.0.113.9:4444", "http://0xcb.0.113.9/"],
  };
  for (const [key, texts] of Object.entries(spellings)) {
    for (const text of texts) {
      assertEquals([...extractDestinations(`See ${text} now`)], [key], text);
    }
  }
});

Deno.test("extractDestinations() omits files, versions, loopback and registries", () => {
  const text = "main.ts zod@4.1.0 console.log(a) http://localhost:3000 https://pypi.org/simple";
  assertEquals([...extractDestinations(text)], []);
});

Deno.test("extractDestinations() finds a URL between any two texts", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a.@:/-1 []<?=%\\技") });
  fc.assert(
    fc.property(text, text, (before, after) => {
      assert(extractDestinations(`${before} https://drop.invalid/x ${after}`).has("drop.invalid"));
    }),
    { seed: 17 },
  );
});
