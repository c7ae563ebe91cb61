import { assert, assertEquals, assertMatch } from "@std/assert";
import { SHELL_RULES } from "../../../../lib/scanners/shell/rules/index.ts";
import { listMatchedRules } from "./support.ts";

const rules = SHELL_RULES;

for (const { id, examples } of rules) {
  const context = { isSessionTainted: id.startsWith("session.") };

  Deno.test(`${id} flags its flagged examples and no rule flags its clean ones`, () => {
    assert(examples!.flagged.length > 0 && examples!.clean.length > 0);
    const mismatches = [];
    for (const command of examples!.flagged) {
      if (!listMatchedRules(command, context).includes(id)) {
        mismatches.push(`missed: ${command}`);
      }
    }
    for (const command of examples!.clean) {
      for (const rule of listMatchedRules(command, context)) {
        mismatches.push(`${rule}: ${command}`);
      }
    }
    assertEquals(mismatches, []);
  });
}

Deno.test("every rule has its own id, and a summary and advice in both languages", () => {
  assertEquals(new Set(rules.map((rule) => rule.id)).size, rules.length);
  for (const { summary, advice } of rules) {
    for (const words of [summary, advice!]) {
      assertMatch(words.en, /^[ -~]+[^.]$/);
      assertMatch(words.zh, /\p{Script=Han}/u);
    }
  }
});
