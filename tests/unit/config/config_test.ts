import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { listConfigEntries, parseConfig, readConfigFile } from "../../../lib/config/config_file.ts";
import { applySetting } from "../../../lib/config/edit_config.ts";
import { findSettingKey } from "../../../lib/config/keys.ts";
import { Sandbox } from "../../support/sandbox.ts";

const SEEDED = { seed: 11, numRuns: 300 };
const KEYS = ["profile", "codeScanner.mode", "codeScanner.timeout", "trail.dir"];
const PROPERTIES = [
  '"profile": "observe"',
  '"Profile": 1',
  '"CODE_SCANNER_MODE": "ask"',
  '"codeScanner": { "mode": "ask" /* in */ }',
  '"trail.dir": "a"',
];
const listValues = (text, key) =>
  listConfigEntries(parseConfig(text)).filter(([path]) => findSettingKey(path.join(".")) === key)
    .map((
      [, value],
    ) => value);

Deno.test("withSetting() changes one key, however it is spelt, and keeps every comment", () => {
  const properties = fc.shuffledSubarray(PROPERTIES);
  fc.assert(
    fc.property(
      properties,
      fc.constantFrom(...KEYS),
      fc.option(fc.string(), { nil: undefined }),
      (chosen, key, value) => {
        const before = `// top\n{\n${
          chosen.map((property, index) => `  ${property}, // note ${index}\n`).join("")
        }}\n`;
        const after = applySetting(before, key, value);
        assertEquals(listValues(after, key), value === undefined ? [] : [value]);
        for (
          const other of KEYS.filter((name) => name !== key)
        ) assertEquals(listValues(after, other), listValues(before, other));
        for (const comment of before.match(/\/\/ .*|\/\* in \*\//g)) {
          assert(
            after.includes(comment),
            after,
          );
        }
      },
    ),
    SEEDED,
  );
});

Deno.test("readConfigFile() reads any text, and names the file in every problem", () => {
  using sandbox = new Sandbox();
  const unit = fc.constantFrom(
    ...PROPERTIES,
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "//",
    "/*",
    "\n",
    "\0",
    '"rules"',
    '"patterns"',
    '"__proto__"',
    "null",
  );
  const texts = fc.oneof(
    fc.json(),
    fc.string({ unit }),
    fc.string({ unit }).map((text) => `{${text}}`),
  );
  fc.assert(
    fc.property(texts, (text) => {
      const path = sandbox.writeFile("config.jsonc", text);
      const { problems } = readConfigFile(path, "user");
      assert(problems.every(({ en, zh }) => en.includes(path) && zh.includes(path)));
    }),
    SEEDED,
  );
});
