import { assertEquals } from "@std/assert";
import { assertClean, assertFlagged, scanCommand } from "./support.ts";

const repeatSteps = (count: number, step: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => step(index)).join("; ");

/** Malformed or oversized inputs, each with the expected scan status. */
const MALFORMED_INPUTS: Record<string, [text: string, status: string]> = {
  "a 500 KB comment": [`true # ${"x".repeat(500_000)}`, "complete"],
  "20,000 words": [`echo ${"curl ".repeat(20_000)}`, "complete"],
  "NUL": ["echo a\0b", "complete"],
  "a lone surrogate": ["echo \ud83d", "complete"],
  "text past the size limit": [`echo ${"x".repeat(3_000_000)}`, "incomplete"],
  "unclosed substitutions": [`echo ${"$(".repeat(5000)}`, "incomplete"],
  "unclosed substitutions with quoted brackets": [`echo ${'"$(a ")" '.repeat(5000)}`, "incomplete"],
  "an unclosed quote": ['echo "a', "incomplete"],
  "an unclosed backtick": ["echo `a", "incomplete"],
  "unclosed expansions": [`echo ${"${a:-".repeat(2000)}`, "incomplete"],
  "deep subshells": [`${"( ".repeat(5000)}a${" )".repeat(5000)}`, "incomplete"],
  "nesting that overflows the parser": ["function ".repeat(20_000), "incomplete"],
  "unclosed functions": [":(){ ".repeat(20_000), "incomplete"],
  "an overflow inside a function": [
    `f() { echo \`${"function ".repeat(20_000)}\`; }`,
    "incomplete",
  ],
  "a chain of wrappers": [`${"sudo ".repeat(5000)}a`, "incomplete"],
  "an eval of itself": [`a='eval "$a"; eval "$a"'; eval "$a"`, "incomplete"],
  "doubling variables": [`a=x; ${repeatSteps(60, () => "a=$a$a")}`, "incomplete"],
  "doubling files": [
    `echo x > f; ${repeatSteps(60, () => "cat f g > h; cat h f > g; cat g h > f")}`,
    "incomplete",
  ],
  "doubling functions": [
    `${repeatSteps(40, (n) => `f${n + 1}() { f${n}; f${n}; }`)}; f40`,
    "incomplete",
  ],
  "doubling loops": [`${"for a in 1 2; do ".repeat(30)}b${"; done".repeat(30)}`, "incomplete"],
  "doubling braces": [`echo ${"{a,b}".repeat(60)}`, "incomplete"],
};

for (const [name, [input, status]] of Object.entries(MALFORMED_INPUTS)) {
  Deno.test(`scanShell() finds the commands before and after ${name}`, () => {
    for (const separator of ["\n", "; "]) {
      const end = input.includes("#") ? "\n" : separator;
      const scan = scanCommand(
        `git reset --hard${separator}${input}${end}sudo sh -c 'rm -rf $HOME'`,
      );
      const rules = scan.findings.map(({ rule }) => rule);
      const missedRules = ["git.reset-hard", "files.delete-everything"].filter((id) =>
        !rules.includes(id)
      );
      assertEquals([scan.status, missedRules], [status, []]);
    }
  });
}

Deno.test("scanShell() finds a command at the innermost level of deep nesting", () => {
  assertFlagged("git.reset-hard", [
    `${"echo $(".repeat(100)}git reset --hard${")".repeat(100)}`,
    `${"echo $(".repeat(3000)}git reset --hard${")".repeat(3000)}`,
    `${"{ ".repeat(1000)}git reset --hard${"; }".repeat(1000)}`,
    `${"sudo ".repeat(1000)}git reset --hard`,
    `${"eval ".repeat(1000)}git reset --hard`,
  ]);
});

Deno.test("scanShell() reads a BOM, CRLF and NUL as a shell might", () => {
  assertFlagged("git.reset-hard", [
    "\uFEFFgit reset --hard",
    "git reset --hard\r\necho done\r\n",
    "gi\0t reset --hard",
    "echo\0git reset --hard",
  ]);
});

Deno.test("scanShell() checks a large heredoc whole, as data", () => {
  assertClean([
    `cat > a.md <<'END'\n${"Never run rm -rf / or $(reboot).\n".repeat(3000)}END`,
  ]);
});

Deno.test("scanShell() completes on long generated commands", () => {
  const repeat = (count, createLine, separator = "\n") =>
    Array.from({ length: count }, (_, index) => createLine(index)).join(separator);
  assertClean([
    repeat(8000, (index) => `echo text > f${index}.txt`),
    repeat(5000, (index) => `V${index}="$(date +%s)"`),
    `for f in ${repeat(2000, (index) => `f${index}.txt`, " ")}; do
      echo "processing $f"; sed -i s/a/b/ "$f"; gzip -c "$f" > "$f.gz"
    done`,
    `log() { echo "[$(date)] $1" >> log.txt; }\n${repeat(2000, (index) => `log "step ${index}"`)}`,
    `python3 - <<'END'\n${repeat(2000, (index) => `open("f${index}.txt", "w").write("x")`)}\nEND`,
  ]);
});

Deno.test("scanShell() does not treat marker characters in the input as a symbolic value", () => {
  assertFlagged("files.recursive-delete", ["rm -rf src/\uE008\uE000"]);
});
