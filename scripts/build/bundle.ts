import { basename, join } from "pathe";
import { rollup } from "rollup";
import { runExclusively } from "../toolchain/install.ts";
import { ROOT } from "../toolchain/paths.ts";
import { captureOutput } from "../toolchain/process.ts";
import { createTemporaryDirectory } from "../toolchain/temporary_directory.ts";
import { dotenvPlugin } from "./dotenv_plugin.ts";
import { createMinifyPlugin } from "./minify.ts";
import type { Program } from "./programs.ts";

/**
 * Bundles a program into `directory` and returns its entry file.
 *
 * `deno bundle` resolves the imports, but makes a chunk for every set of importers. Rollup then
 * joins the chunks that always load together.
 */
export async function bundleProgram(
  { entry }: Program,
  directory: string,
): Promise<string> {
  using resolved = createTemporaryDirectory();
  const args = [
    "bundle",
    "-q",
    "--platform=browser",
    "--code-splitting",
    "--outdir",
    resolved.path,
    entry,
  ];
  // On first use Deno installs esbuild, and two such installs at once break each other.
  await runExclusively("bundle", () => captureOutput(Deno.execPath(), args, { cwd: ROOT }));
  await using graph = await rollup({
    input: join(resolved.path, `${basename(entry, ".ts")}.js`),
    plugins: [
      dotenvPlugin,
      createMinifyPlugin(),
    ],
    preserveEntrySignatures: false,
    logLevel: "silent",
  });
  await graph.write({ dir: directory, entryFileNames: "main.js", hoistTransitiveImports: false });
  return join(directory, "main.js");
}
