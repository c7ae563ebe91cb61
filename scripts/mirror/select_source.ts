// The one place that chooses between JSR and the mirror build. deno.json links to .toolchain/std/*,
// so whatever is put there replaces @std in every Deno command, and an empty directory means JSR.
import { existsSync, rmSync } from "node:fs";
import { join } from "pathe";
import { readTextFile, replacePrivateFile } from "../../lib/platform/files.ts";
import { runExclusively } from "../toolchain/install.ts";
import { ROOT, TOOLCHAIN } from "../toolchain/paths.ts";
import { runProcess, runScript } from "../toolchain/process.ts";

type Source = "jsr" | "mirror";

const SOURCE_FILE = join(TOOLCHAIN, "source");
const ADAPTER_PACKAGES_DIRECTORY = join(TOOLCHAIN, "std");

const ANNOUNCEMENTS: Record<Source, string> = {
  jsr: "Using @std from JSR",
  mirror: "Using the mirror build: @std from scripts/mirror/, the compiler from conda-forge",
};

export function isMirrorBuild(): boolean {
  return readTextFile(SOURCE_FILE) === "mirror";
}

async function selectSource(): Promise<void> {
  const { imports } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));
  const specifiers = Object.values<string>(imports).filter((value) => value.startsWith("jsr:"));
  const previous = readTextFile(SOURCE_FILE);
  const source = Deno.env.get("AGENT_SEC_SOURCE") || previous || await detectSource(specifiers);
  if (source !== "jsr" && source !== "mirror") {
    throw new Error("AGENT_SEC_SOURCE must be jsr or mirror");
  }
  if (source === "mirror") specifiers.forEach(createAdapterPackage);
  else rmSync(ADAPTER_PACKAGES_DIRECTORY, { recursive: true, force: true });
  replacePrivateFile(SOURCE_FILE, source);
  if (source !== previous) console.error(ANNOUNCEMENTS[source]);
}

async function detectSource(specifiers: string[]): Promise<Source> {
  const { code } = await runProcess(Deno.execPath(), ["cache", "--no-config", ...specifiers]);
  return code === 0 ? "jsr" : "mirror";
}

/** Makes a local package with the name and version of a `jsr:@std/NAME@VERSION` import. */
function createAdapterPackage(specifier: string): void {
  const [, name, version] = specifier.match(/^jsr:@std\/([^@]+)@(.+)$/) ?? [];
  const adapter = `scripts/mirror/${name}.ts`;
  if (!existsSync(join(ROOT, adapter))) throw new Error(`scripts/mirror/ has no ${specifier}`);
  const directory = join(ADAPTER_PACKAGES_DIRECTORY, name);
  replacePrivateFile(join(directory, "mod.ts"), `export * from "../../../${adapter}";\n`);
  const config = { name: `@std/${name}`, version, exports: "./mod.ts" };
  replacePrivateFile(join(directory, "deno.json"), JSON.stringify(config));
}

if (import.meta.main) {
  await runScript(
    "choose the source of @std",
    () => runExclusively("source", selectSource),
  );
}
