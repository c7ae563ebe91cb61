import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { evaluateShellRules } from "../../../../lib/scanners/shell/evaluate_rules.ts";
import { scanShell } from "../../../../lib/scanners/shell/scan.ts";
import { selectRules, SHELL_RULES } from "../../../../lib/scanners/shell/rules/index.ts";
import { quoteShellWord } from "../../../../lib/text/shell_quote.ts";
import { assertClean, assertFlagged, DEFAULT_CONTEXT, listMatchedRules } from "./support.ts";

const PROPERTY_OPTIONS = { seed: 4, numRuns: 500 };

const examples = SHELL_RULES
  .filter(({ id }) => !id.startsWith("session."))
  .flatMap(({ id, examples }) => examples!.flagged.map((command) => ({ id, command })));
const flagged = fc.constantFrom(...examples);

const wrapInShell = (command: string) => `sh -c ${quoteShellWord(command)}`;
const WRAPPERS: ((command: string) => string)[] = [
  wrapInShell,
  (command) => `eval ${quoteShellWord(command)}`,
  (command) => `sudo -u root env A=1 timeout 5 nice -n 3 ${wrapInShell(command)}`,
  (command) => `find . -maxdepth 0 -exec ${wrapInShell(command)} \\;`,
  (command) => `echo ${quoteShellWord(command)} | bash`,
  (command) => `(\n${command}\n)`,
  (command) => `x=$(\n${command}\n)`,
  (command) => `if true; then\n${command}\nfi`,
  (command) => `while read -r line; do\n${command}\ndone`,
  (command) => `ls && {\n${command}\n} | cat`,
  (command) => `python3 -c ${quoteShellWord(`import os; os.system(${JSON.stringify(command)})`)}`,
];

Deno.test("wrapping a flagged command keeps it flagged", () => {
  const wrapperLists = fc.array(fc.constantFrom(...WRAPPERS), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(flagged, wrapperLists, ({ id, command }, wrappers) => {
      // `find` would put its own results in place of the braces.
      fc.pre(!command.includes("{}"));
      assertFlagged(id, [wrappers.reduce((inner, wrap) => wrap(inner), command)]);
    }),
    PROPERTY_OPTIONS,
  );
});

Deno.test("selectRules() equals a linear search of the rules' triggers", () => {
  const triggers = fc.subarray([...new Set(SHELL_RULES.flatMap((rule) => rule.triggers))]);
  fc.assert(
    fc.property(triggers, (subset) => {
      const expected = SHELL_RULES.filter((rule) =>
        rule.triggers.some((name) => subset.includes(name))
      );
      assertEquals(selectRules(subset), expected);
    }),
    { ...PROPERTY_OPTIONS, numRuns: 50 },
  );
});

Deno.test("quoting a flagged command as data clears it", () => {
  assertClean(examples.flatMap(({ command }) => [
    `echo ${quoteShellWord(command)}`,
    `git commit -m ${quoteShellWord(command)}`,
    `grep -rn -e ${quoteShellWord(command)} docs`,
    `cat > notes.md <<'NOTES'\n${command}\nNOTES`,
    `python3 -c ${quoteShellWord(`print(${JSON.stringify(command)})`)}`,
    command.replace(/^/gm, "# "),
  ]));
});

Deno.test("no text makes a scanner throw, or hides the command before it", () => {
  const punctuation = [..."$(){}[]<>|&;'\"`\\\n#=*~,.:/ \0\ud83d"];
  const programs =
    "sh -c eval xargs find -exec cd rm -rf sed -i tar cp for in do done import as ssh";
  const fragment = fc.constantFrom(
    ...punctuation,
    ...programs.split(" ").map((word) => `${word} `),
    "open(",
  );
  fc.assert(
    fc.property(fc.array(fragment, { maxLength: 30, size: "max" }), (fragments) => {
      const text = fragments.join("");
      scanShell(text, DEFAULT_CONTEXT, "python");
      scanShell(text, DEFAULT_CONTEXT, "node");
      assert(listMatchedRules(`git reset --hard\n${text}`).includes("git.reset-hard"));
    }),
    { ...PROPERTY_OPTIONS, numRuns: 2000 },
  );
});

Deno.test("no recipe file, script or git configuration makes the scanner throw", () => {
  const fragments = [
    ..."$(){}:=;#@\\\"'\t\n ",
    "all",
    "all:",
    "[alias]",
    "$(A)",
    "A=",
    "{{",
    "}}",
    "case ",
    "if ",
    "make",
    "\r\n",
  ];
  const texts = fc.array(fc.constantFrom(...fragments), { maxLength: 40, size: "max" });
  fc.assert(
    fc.property(texts, (parts) => {
      const fileReader = { readText: () => parts.join(""), getFileKind: () => "directory" };
      const command = "make; just all; npm test; git all; sh a; psql -f a.sql; git push -f";
      assert(listMatchedRules(command, { fileReader }).includes("git.force-push"));
    }),
    PROPERTY_OPTIONS,
  );
});

Deno.test("no program's rules throw on missing or malformed arguments", () => {
  const programs = new Set(SHELL_RULES.flatMap(({ triggers }) => triggers));
  for (const program of programs) {
    for (const args of ["", "''", "-", "--", "-x", "-i", "-c", "$A", "a -o"]) {
      const { scan } = evaluateShellRules(`${program} ${args}`, "shell", {
        ...DEFAULT_CONTEXT,
        isSessionTainted: true,
      });
      assertEquals(scan.status, "complete");
    }
  }
});
