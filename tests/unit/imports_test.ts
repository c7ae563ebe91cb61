import { assert, assertEquals } from "@std/assert";
import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "pathe";

const ROOT = resolve(import.meta.dirname, "../..");

/** From the bottom up. A directory imports only from itself and from earlier rows. */
const LAYERS = [
  ["core"],
  ["text"],
  ["messages"],
  ["platform", "scanners"],
  ["config"],
  ["session", "audit"],
  ["workspace"],
  ["redaction"],
  ["policy", "engines"],
  ["ledger", "memo", "provenance", "sources"],
  ["guards", "repository"],
  ["hosts"],
  ["runtime"],
  ["server"],
  ["cli", "hooks"],
];

const PROCESS_STATE =
  /\bDeno\.(?:env|cwd|chdir|args|pid|exit|execPath|std(?:in|out|err))\b|\bconsole\.\w+\(|platform\/(?:stdio|environment|invocation)\.ts/;

/** The files outside `lib/hosts` and `lib/cli` that may name Qwen Code, with the reason. */
const QWEN_NAMING_FILES = {
  "lib/core/host.ts": "declares the host ids",
  "lib/config/paths.ts": "the state directory is under $QWEN_HOME on every host",
  "lib/scanners/shell/paths/sensitive.ts": "lists the credential files of many tools",
  "lib/scanners/shell/paths/likely_output.ts": "lists the dot directories of many tools",
};

const SOURCES = new Map(
  ["hooks", "lib"]
    .flatMap((top) =>
      readdirSync(join(ROOT, top), { recursive: true }).map((path) => join(top, path))
    )
    .filter((path) => path.endsWith(".ts"))
    .map((path) => [path, Deno.readTextFileSync(join(ROOT, path))]),
);

const IMPORTS = [...SOURCES].flatMap(([file, source]) =>
  Array.from(
    source.matchAll(/(?:^(?:import|export)( type)? [^;"]*from |import\(\s*)"(\.[^"]+\.ts)"/gm),
    ([, typeKeyword, specifier]) => ({
      file,
      target: join(dirname(file), specifier),
      isTypeOnly: typeKeyword !== undefined,
    }),
  )
);

const getLayer = (path) => path.split("/")[path.startsWith("lib/") ? 1 : 0];
const getRow = (path) => LAYERS.findIndex((row) => row.includes(getLayer(path)));
const formatImports = (imports) => imports.map(({ file, target }) => `${file} imports ${target}`);

Deno.test("imports point down the layers", () => {
  assert(IMPORTS.length > SOURCES.size);
  const upward = IMPORTS.filter(({ file, target }) =>
    getLayer(target) !== getLayer(file) && (getRow(target) < 0 || getRow(target) >= getRow(file))
  );
  assertEquals(formatImports(upward), []);
});

Deno.test("no file imports itself through other files", () => {
  const importsByFile = Map.groupBy(
    IMPORTS.filter(({ isTypeOnly }) => !isTypeOnly),
    ({ file }) => file,
  );
  const visited = new Set();
  const cycles = [];
  function visitFile(file, ancestors) {
    if (ancestors.includes(file)) {
      return cycles.push([...ancestors.slice(ancestors.indexOf(file)), file].join(" > "));
    }
    if (visited.has(file)) return;
    visited.add(file);
    for (const { target } of importsByFile.get(file) ?? []) visitFile(target, [...ancestors, file]);
  }
  for (const file of SOURCES.keys()) visitFile(file, []);
  assertEquals(cycles, []);
});

Deno.test("only the engines and the custom rules call the scanners", () => {
  const calls = IMPORTS.filter(({ file, target, isTypeOnly }) =>
    getLayer(target) === "scanners" && !isTypeOnly &&
    !/^lib\/(?:scanners|engines|config\/custom_rules)\//.test(file)
  );
  assertEquals(formatImports(calls), []);
});

Deno.test("only the entries, lib/platform and lib/cli touch process state", () => {
  const files = [...SOURCES].filter(([file, source]) =>
    !["hooks", "platform", "cli"].includes(getLayer(file)) &&
    PROCESS_STATE.test(omitExamples(source))
  );
  assertEquals(files.map(([file]) => file), []);
});

Deno.test("a host's directory is imported only by itself and the registry", () => {
  const getHostDirectory = (path) => path.match(/^lib\/hosts\/(\w+)\//)?.[1];
  const imports = IMPORTS.filter(({ file, target }) =>
    getHostDirectory(target) !== undefined && getHostDirectory(target) !== getHostDirectory(file) &&
    file !== "lib/hosts/registry.ts"
  );
  assertEquals(formatImports(imports), []);
});

Deno.test("code below the adapters does not name Qwen Code", () => {
  const files = [...SOURCES].filter(([file, source]) =>
    !["hosts", "cli"].includes(getLayer(file)) && !(file in QWEN_NAMING_FILES) &&
    // `$QWEN_HOME` locates the state directory, and injections address models by name.
    /qwen/i.test(omitExamples(source).replace(/QWEN_HOME|qwenHome/g, "")) &&
    !file.startsWith("lib/scanners/injection/")
  );
  assertEquals(files.map(([file]) => file), []);
});

/** Removes the `examples` of rules, which are test data. */
function omitExamples(source) {
  return source.replace(/^( +)examples: \{\n[^]*?^\1\},?$/gm, "");
}
