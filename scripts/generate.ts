import { join } from "pathe";
import { GENERATED_FILES } from "./generate/files.ts";
import { ROOT } from "./toolchain/paths.ts";
import { runScript } from "./toolchain/process.ts";
import { parseScriptArguments } from "./toolchain/arguments.ts";

await runScript("generate files", async () => {
  const { operands: [filter = ""] } = await parseScriptArguments("deno task generate", {
    summary: "Rewrite the generated files whose path contains FILTER",
    operands: ["[FILTER]"],
  });
  const paths = Object.keys(GENERATED_FILES).filter((path) => path.includes(filter));
  if (paths.length === 0) throw new Error(`no generated file's path contains "${filter}"`);
  for (const path of paths) {
    Deno.writeTextFileSync(join(ROOT, path), await GENERATED_FILES[path]());
    console.log(`Wrote ${path}`);
  }
});
