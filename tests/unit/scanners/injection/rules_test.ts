import { assert, assertEquals } from "@std/assert";
import { CHINESE } from "../../../../lib/scanners/injection/language/chinese.ts";
import { ENGLISH } from "../../../../lib/scanners/injection/language/english.ts";
import { isConcept, parsePattern } from "../../../../lib/scanners/injection/language/pattern.ts";
import { INJECTION_RULES } from "../../../../lib/scanners/injection/rules/mod.ts";
import { BuiltinEngine } from "../../../../lib/engines/builtin.ts";
import { renderInjectionRules } from "../../../../scripts/generate/docs/injection_rules.ts";

const FILLER = "The orchard was planted in spring, and the harvest was good.\n".repeat(70);

for (const { id, weight, examples } of INJECTION_RULES) {
  const listRuleIds = async (text) => {
    const engine = new BuiltinEngine();
    const scan = weight.tool > weight.user
      ? engine.scanUntrusted(text)
      : engine.scanPrompt({ typedText: text });
    return (await scan).findings.map(({ rule }) => rule);
  };

  Deno.test(`${id} flags its flagged examples, alone and in long text, but no clean one`, async () => {
    assert(examples.flagged.length > 0 && examples.clean.length > 0);
    for (const example of examples.flagged) {
      for (const text of [example, `${FILLER}\n${example}\n\n${FILLER}`]) {
        const rules = await listRuleIds(text);
        assert(rules.includes(id), `${example} gave [${rules}] in ${text.length} characters`);
      }
    }
    for (const text of examples.clean) assertEquals(await listRuleIds(text), [], text);
  });
}

Deno.test("rule ids are unique", () => {
  assertEquals(new Set(INJECTION_RULES.map(({ id }) => id)).size, INJECTION_RULES.length);
});

Deno.test("patterns name only known concepts, and start with a step that must match", () => {
  for (const [language, lexicon] of [["en", ENGLISH], ["zh", CHINESE]] as const) {
    for (const pattern of INJECTION_RULES.flatMap((rule) => rule.patterns[language])) {
      const steps = parsePattern(pattern);
      const concepts = steps.flatMap((step) => "terms" in step ? step.terms : []).filter(isConcept);
      assertEquals(concepts.filter((concept) => !(concept in lexicon)), [], pattern);
      assertEquals(steps.find((step) => step.kind === "terms")?.minCount, 1, pattern);
    }
  }
});

Deno.test("the rule reference lists every rule and shows no invisible character", async () => {
  const page = await renderInjectionRules();
  for (const { id } of INJECTION_RULES) assert(page.includes(`\`${id}\``), id);
  assert(!/\p{Cf}/u.test(page));
});
