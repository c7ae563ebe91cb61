import { assert, assertEquals } from "@std/assert";
import { SENSITIVE_RULES } from "../../../../lib/scanners/sensitive/rules/all.ts";
import { assertFindsMarked } from "./support.ts";

for (const { id, examples } of SENSITIVE_RULES) {
  Deno.test(`rule ${id} matches its flagged examples exactly and no clean example`, () => {
    assert(examples?.flagged.length && examples.clean.length, "needs examples of both kinds");
    for (const example of examples.flagged) {
      const findings = assertFindsMarked(example.includes("«") ? example : `«${example}»`);
      assertEquals(findings[0].rule, id, example);
    }
    for (const example of examples.clean) assertFindsMarked(example);
  });
}

Deno.test("no two rules share an id", () => {
  const ids = SENSITIVE_RULES.map((rule) => rule.id);
  assertEquals(ids, [...new Set(ids)]);
});
