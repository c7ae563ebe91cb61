import { dirname, join } from "pathe";
import { getErrorMessage } from "../../lib/core/errors.ts";
import { quoteShellWord } from "../../lib/text/shell_quote.ts";
import { isMirrorBuild } from "../mirror/select_source.ts";
import { installFromConda } from "../toolchain/install.ts";
import { getExecutableName, IS_WINDOWS, TOOLCHAIN } from "../toolchain/paths.ts";
import { captureOutput } from "../toolchain/process.ts";
import { createTemporaryDirectory } from "../toolchain/temporary_directory.ts";

/** The newest Deno on conda-forge that can be its own runtime, and so needs no `denort`. */
const MIRROR_DENO = "1.41.0";

/** Turns a bundle into a program at `output`. */
export type Linker = (entry: string, flags: string[], output: string) => Promise<void>;

// -q is kept in the binary, where it silences Deno's note about programs missing from PATH.
const COMPILE = ["compile", "-q", "--no-config", "--no-check"];

const compileWithCurrentDeno: Linker = async (entry, flags, output) => {
  try {
    // The program would load an unauthenticated code cache from TMPDIR, which a project can set.
    const args = [...COMPILE, "--no-code-cache", ...flags, "-o", output, entry];
    await captureOutput(Deno.execPath(), args, { cwd: dirname(entry) });
  } catch (error) {
    const remedies = `set DENORT_BIN, or AGENT_SEC_SOURCE=mirror to use Deno ${MIRROR_DENO}`;
    throw new Error(`${getErrorMessage(error)}\nIf denort cannot be downloaded, ${remedies}`);
  }
};

const compileWithMirrorDeno: Linker = async (entry, flags, output) => {
  const deno = await installFromConda("deno", MIRROR_DENO).catch((error) => {
    throw new Error(
      `no runtime to compile with: install micromamba, or set DENORT_BIN to the denort of ` +
        `Deno ${Deno.version.deno} (${getErrorMessage(error)})`,
    );
  });
  using directory = createTemporaryDirectory();
  await captureOutput(deno, [...COMPILE, "--unstable-fs", ...flags, "-o", output, entry], {
    cwd: directory.path,
    env: { DENORT_BIN: deno, DENO_DIR: directory.path },
  });
  // This Deno leaves its output writable by everyone.
  if (!IS_WINDOWS) Deno.chmodSync(output, 0o755);
};

export const compileProgram: Linker = isMirrorBuild() && !Deno.env.get("DENORT_BIN")
  ? compileWithMirrorDeno
  : compileWithCurrentDeno;

/** Writes a shell script that runs the bundle under the current Deno, with the same permissions. */
export const wrapInDenoRun: Linker = async (entry, flags, output) => {
  // The programs find each other beside the running executable, so Deno has to be there too.
  const deno = join(dirname(output), getExecutableName("deno"));
  Deno.copyFileSync(Deno.execPath(), deno);
  const command = [deno, "run", "-q", "--no-config", ...flags, entry];
  const cache = quoteShellWord(join(TOOLCHAIN, "cache"));
  await Deno.writeTextFile(
    output,
    `#!/bin/sh\nexport DENO_DIR=${cache} DENO_NO_UPDATE_CHECK=1\n` +
      `exec ${command.map(quoteShellWord).join(" ")} "$@"\n`,
    { mode: 0o755 },
  );
};
