import { join, resolve } from "pathe";
import {
  EXTENSION_NAME,
  findExtensionDirectory,
  MANIFEST_FILE,
} from "../lib/hosts/qwen/installation.ts";
import { ADAPTERS } from "../lib/hosts/registry.ts";
import { getFixedPaths } from "../lib/config/paths.ts";
import { pathExists } from "../lib/platform/files.ts";
import { quoteShellWord } from "../lib/text/shell_quote.ts";
import { getCliPath, getHookPath } from "./build/layout.ts";
import { buildCheckout, getBuildScriptPath } from "./build/on_demand.ts";
import { probeHook } from "./build/probe.ts";
import { completeCheckout } from "./deploy/checkout.ts";
import { enableExtension, installOrUpdate, isSameDirectory } from "../lib/hosts/qwen/install.ts";
import { applyProfile } from "./deploy/profile.ts";
import { findQwen } from "./deploy/qwen.ts";
import { ROOT } from "./toolchain/paths.ts";
import { captureOutput, runScript } from "./toolchain/process.ts";
import { parseScriptArguments } from "./toolchain/arguments.ts";

/** Returns `directory` if it is a built extension, or its build if it is a checkout. */
async function resolveBuild(directory: string): Promise<string> {
  if (pathExists(getBuildScriptPath(directory))) return buildCheckout(directory);
  const missing = [join(directory, MANIFEST_FILE), getHookPath(directory), getCliPath(directory)]
    .find((file) => !pathExists(file));
  if (missing) throw new Error(`${missing} does not exist: give a checkout or a built extension`);
  await probeHook(directory);
  return directory;
}

await runScript("deploy", async () => {
  const { options, operands } = await parseScriptArguments("scripts/deploy.sh", {
    summary:
      "Install or update agent-sec in Qwen Code for this user, enable it and check that it runs",
    description: "DIR is a checkout to build, or a built extension (default: this checkout). " +
      "QWEN_BIN names the qwen program, and QWEN_HOME its directory (default: ~/.qwen).",
    operands: ["[DIR]"],
    options: {
      host: {
        choices: ADAPTERS.map(({ id }) => id),
        default: "qwen",
        description: "The host. For any but qwen, this builds and runs `agent-sec install`",
      },
      profile: {
        choices: ["observe", "protect"],
        description: "Set this profile. Without it, a deploy on a terminal offers protect",
      },
      reinstall: {
        description: "Replace what is installed, even the same version or one from elsewhere",
      },
    },
  });
  const source = resolve(operands[0] ?? ROOT);
  if (options.host !== "qwen") {
    const cliPath = getCliPath(await resolveBuild(source));
    console.log((await captureOutput(cliPath, ["install", "--host", options.host])).trimEnd());
    return await applyProfile(cliPath, options.profile);
  }
  const { qwenHome } = getFixedPaths(Deno.cwd(), Deno.env.toObject());
  const runExtensionsCommand = await findQwen();
  // Qwen Code loads a checkout in place after an install from git, or a link.
  const loadedDirectory = findExtensionDirectory(qwenHome);
  const isInPlace = loadedDirectory !== undefined && isSameDirectory(source, loadedDirectory);
  const installed = isInPlace ? source : join(qwenHome, "extensions", EXTENSION_NAME);
  const build = await resolveBuild(source);
  if (build === installed) throw new Error(`${source} is the installed extension itself`);
  const outcome = isInPlace
    ? completeCheckout(build, installed)
    : await installOrUpdate(runExtensionsCommand, {
      build,
      installed,
      reinstall: options.reinstall,
    });
  await enableExtension(runExtensionsCommand);
  await probeHook(installed);
  console.log(`${outcome}. It is enabled, and its hook responds.`);
  await applyProfile(getCliPath(installed), options.profile);
  console.log(`\nThe agent-sec command is ${quoteShellWord(getCliPath(installed))}`);
  console.log("Restart Qwen Code to load the extension.");
});
