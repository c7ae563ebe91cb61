import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "pathe";
import { EXTENSION_NAME, MANIFEST_FILE } from "../../lib/hosts/qwen/installation.ts";
import { runExclusively } from "../toolchain/install.ts";
import { getExecutableName, IS_WINDOWS, ROOT } from "../toolchain/paths.ts";
import { captureOutput } from "../toolchain/process.ts";
import { bundleProgram } from "./bundle.ts";
import { compileProgram, wrapInDenoRun } from "./compile.ts";
import { renderClient } from "./client.ts";
import { getClientPath, getCliPath, getDenoRunDirectory } from "./layout.ts";
import { renderManifest } from "./manifest.ts";
import { renderThirdPartyNotices } from "./notices.ts";
import { probeHook } from "./probe.ts";
import { CLI_PROGRAM, HOOK_PROGRAM } from "./programs.ts";

const PROGRAMS = [HOOK_PROGRAM, CLI_PROGRAM];
const NOTICES = "THIRD_PARTY_NOTICES";
const STAGED_NAMES = [MANIFEST_FILE, NOTICES, "LICENSE", "bin", "commands", "bundles"];

/** Builds the extension into `extension`, runs it, and returns the output of `agent-sec --version`. */
export function stageExtension(extension: string): Promise<string> {
  return runExclusively(extension, async () => {
    const denoRunDirectory = getDenoRunDirectory(extension);
    for (const directory of [extension, denoRunDirectory]) await prepareDirectory(directory);
    for (const program of PROGRAMS) {
      const { name, flags } = program;
      const entry = await bundleProgram(program, join(denoRunDirectory, "bundles", name));
      await compileProgram(entry, flags, join(extension, "bin", getExecutableName(name)));
      await wrapInDenoRun(entry, flags, join(denoRunDirectory, "bin", name));
    }
    Deno.writeTextFileSync(join(extension, NOTICES), await renderThirdPartyNotices(PROGRAMS));
    await probeHook(extension);
    return (await captureOutput(getCliPath(extension), ["--version"])).trim();
  });
}

/** Empties an earlier build and adds the files that need no compiling. */
async function prepareDirectory(directory: string): Promise<void> {
  const unexpectedEntry = existsSync(directory) &&
    [...Deno.readDirSync(directory)].find(({ name }) => !STAGED_NAMES.includes(name));
  if (unexpectedEntry) {
    throw new Error(`${directory} is not an earlier build: it contains ${unexpectedEntry.name}`);
  }
  rmSync(directory, { recursive: true, force: true });
  Deno.mkdirSync(join(directory, "bin"), { recursive: true });
  Deno.writeTextFileSync(
    join(directory, MANIFEST_FILE),
    await renderManifest(IS_WINDOWS ? "windows" : "posix"),
  );
  if (!IS_WINDOWS) {
    Deno.writeTextFileSync(getClientPath(directory), renderClient(), { mode: 0o755 });
  }
  cpSync(join(ROOT, "LICENSE"), join(directory, "LICENSE"));
  stageSlashCommands(join(directory, "commands", EXTENSION_NAME));
}

function stageSlashCommands(directory: string): void {
  // The host fills in no path here. On Windows its three shells share no syntax to build one with.
  const program = IS_WINDOWS
    ? "agent-sec"
    : `"\${QWEN_HOME:-$HOME/.qwen}/extensions/${EXTENSION_NAME}/bin/agent-sec"`;
  const sources = join(ROOT, "scripts/slash_commands");
  Deno.mkdirSync(directory, { recursive: true });
  for (const { name } of Deno.readDirSync(sources)) {
    const source = Deno.readTextFileSync(join(sources, name));
    Deno.writeTextFileSync(join(directory, name), source.replace("AGENT_SEC", () => program));
  }
}
