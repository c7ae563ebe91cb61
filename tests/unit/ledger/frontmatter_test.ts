import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { mayHaveName } from "../../../lib/ledger/discovery/frontmatter.ts";
import { getSkillDiscovery } from "../../../lib/hosts/qwen/skill_discovery.ts";
import { matchesSkillName, readSkillHeader } from "../../../lib/ledger/discovery/skill_file.ts";
import { Sandbox } from "../../support/sandbox.ts";

const RUNS = { seed: 6, numRuns: 1500 };

const yamlFragment = fc.constantFrom(
  ..."a b 技 : # - , [ ] { } \" ' \\x61 & * ! | > % @ ` 1 0x10 1e3 .inf true Null ~".split(" "),
  ..."a b c".split(" "),
  " ",
  "\t",
  "\u0085",
  "\n ",
  "!!binary YQ==",
);
const key = fc.constantFrom(
  "name",
  "name",
  "description",
  " name",
  '"name"',
  "True",
  "null",
  "__proto__",
  "# c",
);
const line = fc.tuple(key, fc.array(yamlFragment, { maxLength: 4 })).map(([name, pieces]) =>
  `${name}: ${pieces.join("")}`
);
const frontmatter = fc.array(line, { minLength: 1, maxLength: 3 }).map((lines) => lines.join("\n"));

function readHeader(sandbox, expectedName?: string) {
  return readSkillHeader(getSkillDiscovery(sandbox, {}), sandbox.project, expectedName);
}

Deno.test("a skill is never skipped for a name that it has", async () => {
  using sandbox = new Sandbox();
  let namedCount = 0;
  await fc.assert(
    fc.asyncProperty(frontmatter, async (text) => {
      sandbox.writeFile("SKILL.md", `---\n${text}\ndescription: d\n---\n`);
      const { name, loadError } = await readHeader(sandbox);
      if (name === undefined || loadError !== undefined || !/^[\p{L}\d_:.-]+$/u.test(name)) return;
      namedCount++;
      assert(matchesSkillName(await readHeader(sandbox, name), name));
    }),
    RUNS,
  );
  assert(namedCount > 50, `${namedCount}`);
  assert(!mayHaveName("name: other\ndescription: Says hello!", "greet"));
});

Deno.test("readSkillHeader() finds the closing line at any offset", async () => {
  using sandbox = new Sandbox();
  for (let padding = 2010; padding < 2050; padding++) {
    sandbox.writeFile(
      "SKILL.md",
      `---\r\ndescription: ${"d".repeat(padding)}\r\n----: x\r\nname: greet\r\n---`,
    );
    assertEquals((await readHeader(sandbox)).name, "greet");
  }
});

Deno.test("readSkillHeader() survives frontmatter built to exhaust a parser", async () => {
  using sandbox = new Sandbox();
  const aliases = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  const bombs = [`x: ${"[".repeat(5000)}${"]".repeat(5000)}`, `a0: &a0 x\n${aliases.join("\n")}`];
  for (const bomb of bombs) {
    sandbox.writeFile("SKILL.md", `---\nname: greet\ndescription: d\n${bomb}\n---\n`);
    assert(matchesSkillName(await readHeader(sandbox, "greet"), "greet"));
  }
  sandbox.writeFile("SKILL.md", "---\nname: &loop [*loop, *loop]\ndescription: d\n---\n");
  assertEquals(matchesSkillName(await readHeader(sandbox), "greet"), false);
});
