import { resolve } from "pathe";
import { stageExtension } from "./build/stage.ts";
import { DEFAULT_BUILD } from "./toolchain/paths.ts";
import { runScript } from "./toolchain/process.ts";
import { parseScriptArguments } from "./toolchain/arguments.ts";

await runScript("build", async () => {
  const { operands: [directory = DEFAULT_BUILD] } = await parseScriptArguments("scripts/build.sh", {
    summary: "Build the extension in DIR (default: dist/extension)",
    operands: ["[DIR]"],
  });
  const extension = resolve(directory);
  console.log(`Built ${await stageExtension(extension)} in ${extension}`);
});
