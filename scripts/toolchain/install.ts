import { existsSync } from "node:fs";
import { join } from "pathe";
import { withLock } from "../../lib/platform/files.ts";
import { TOOLCHAIN } from "./paths.ts";
import { captureOutput, findExecutable } from "./process.ts";

/** Runs `action` while holding this checkout's lock called `name`. */
export function runExclusively<T>(name: string, action: () => Promise<T>): Promise<T> {
  return withLock(join(TOOLCHAIN, "locks", name.replace(/\W/g, "-")), action);
}

/** Returns the toolchain directory `name`, which `populate` fills atomically on first use. */
async function installOnce(
  name: string,
  populate: (temporaryDirectory: string) => Promise<void>,
): Promise<string> {
  const directory = join(TOOLCHAIN, name);
  if (existsSync(directory)) return directory;
  await runExclusively(name, async () => {
    if (existsSync(directory)) return;
    console.error(`Installing ${name} into .toolchain/`);
    const temporaryDirectory = Deno.makeTempDirSync({ dir: TOOLCHAIN, prefix: "draft-" });
    try {
      await populate(temporaryDirectory);
      Deno.renameSync(temporaryDirectory, directory);
    } catch (error) {
      Deno.removeSync(temporaryDirectory, { recursive: true });
      throw error;
    }
  });
  return directory;
}

/** Installs pinned npm packages, without their install scripts, and returns their node_modules. */
export async function installFromNpm(name: string, packages: string[]): Promise<string> {
  const directory = await installOnce(name, async (temporaryDirectory) => {
    const npm = findExecutable("npm");
    if (npm === undefined) throw new Error(`${name} is installed with npm, which is not on PATH`);
    await captureOutput(npm, [
      "install",
      "--prefix",
      temporaryDirectory,
      "--ignore-scripts",
      "--no-audit",
      ...packages,
    ]);
  });
  return join(directory, "node_modules");
}

/** Creates `parent`/prefix with the conda-forge package `specifier`, and returns its path. */
async function createCondaPrefix(parent: string, specifier: string): Promise<string> {
  const conda = ["micromamba", "mamba", "conda"].map(findExecutable).find(Boolean);
  if (conda === undefined) throw new Error("micromamba, mamba and conda are not on PATH");
  const prefix = join(parent, "prefix");
  const args = [
    "create",
    "-y",
    "-p",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    specifier,
  ];
  await captureOutput(conda, args, { env: { MAMBA_ROOT_PREFIX: join(parent, "cache") } });
  return prefix;
}

/** Installs a relocatable package from conda-forge, and returns its prefix. */
export async function installCondaPackage(name: string, version: string): Promise<string> {
  const directory = await installOnce(`${name}-${version}`, async (temporaryDirectory) => {
    await createCondaPrefix(temporaryDirectory, `${name}=${version}`);
  });
  return join(directory, "prefix");
}

/** Installs a one-file program from conda-forge and returns its path. */
export async function installFromConda(program: string, version: string): Promise<string> {
  const directory = await installOnce(`${program}-${version}`, async (temporaryDirectory) => {
    const prefix = await createCondaPrefix(temporaryDirectory, `${program}=${version}`);
    // Away from its prefix the program loads the system's libraries, as it will on a user's machine.
    Deno.copyFileSync(join(prefix, "bin", program), join(temporaryDirectory, program));
    for (const { name } of Deno.readDirSync(temporaryDirectory)) {
      if (name !== program) Deno.removeSync(join(temporaryDirectory, name), { recursive: true });
    }
    // Symbols are a quarter of some programs, and Deno's would be in every binary that we build.
    const strip = Deno.build.os === "linux" && findExecutable("strip");
    if (strip) await captureOutput(strip, [join(temporaryDirectory, program)]);
  });
  return join(directory, program);
}
