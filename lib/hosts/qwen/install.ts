import { join } from "pathe";
import { parseJsonObject } from "../../core/json.ts";
import { ignoreNotFound, pathExists, readTextFile } from "../../platform/files.ts";
import type { HostProgram } from "../host_program.ts";
import { EXTENSION_NAME, MANIFEST_FILE } from "./installation.ts";
import { isSupportedHostVersion, MINIMUM_HOST_VERSION } from "./version.ts";

export const INSTALL_COMMAND = "npm install -g @qwen-code/qwen-code@latest";

/** Runs `qwen extensions ARGS` and returns what it printed. */
export type RunExtensionsCommand = (...args: string[]) => Promise<string>;

/** Returns the extension commands of `runQwen`. Throws if that Qwen Code is too old. */
export async function requireSupportedQwen(runQwen: HostProgram): Promise<RunExtensionsCommand> {
  const version = (await runQwen(["--version"])).match(/\d+\.\d+\.\d+\S*/)?.[0];
  if (version === undefined) throw new Error("qwen --version printed no version number");
  if (!isSupportedHostVersion(version)) {
    throw new Error(
      `Qwen Code ${version} is too old: agent-sec needs ${MINIMUM_HOST_VERSION} or later. ` +
        `To upgrade, run: ${INSTALL_COMMAND}`,
    );
  }
  return (...args) => runQwen(["extensions", ...args]);
}

/** Installs and enables the built extension `build`, and returns the installed directory. */
export async function installExtension(
  runQwen: HostProgram,
  build: string,
  qwenHome: string,
): Promise<string> {
  if (readVersion(build) === undefined) {
    throw new Error(
      `${build} has no ${MANIFEST_FILE}: run this from a built or unpacked extension`,
    );
  }
  const runExtensionsCommand = await requireSupportedQwen(runQwen);
  const installed = join(qwenHome, "extensions", EXTENSION_NAME);
  if (!isSameDirectory(build, installed)) {
    await installOrUpdate(runExtensionsCommand, { build, installed, reinstall: true });
  }
  await enableExtension(runExtensionsCommand);
  return installed;
}

/** Returns false if the extension was not installed. */
export async function uninstallExtension(runQwen: HostProgram, qwenHome: string): Promise<boolean> {
  const installed = join(qwenHome, "extensions", EXTENSION_NAME);
  if (!pathExists(installed)) return false;
  await runQwen(["extensions", "uninstall", EXTENSION_NAME]);
  if (pathExists(installed)) throw new Error(`Qwen Code reported success, but kept ${installed}`);
  return true;
}

function readVersion(extension: string): unknown {
  return parseJsonObject(readTextFile(join(extension, MANIFEST_FILE)) ?? "")?.version;
}

export function isSameDirectory(first: string, second: string): boolean {
  const [firstPath, secondPath] = [first, second].map((path) =>
    ignoreNotFound(() => Deno.realPathSync(path))
  );
  return firstPath !== undefined && firstPath === secondPath;
}

/** Installs or updates the extension from `build`, and returns a message that says which. */
export async function installOrUpdate(
  runExtensionsCommand: RunExtensionsCommand,
  { build, installed, reinstall }: { build: string; installed: string; reinstall: boolean },
): Promise<string> {
  const version = readVersion(build);
  const outcome = await applyChange();
  // Qwen Code can exit 0 without having installed or updated anything.
  const installedVersion = readVersion(installed);
  if (installedVersion !== version) {
    throw new Error(
      `Qwen Code reported success, but ${installed} holds ${installedVersion ?? "nothing"}`,
    );
  }
  return outcome;

  async function applyChange(): Promise<string> {
    const isInstalled = pathExists(installed);
    if (!isInstalled || reinstall) {
      if (isInstalled) await runExtensionsCommand("uninstall", EXTENSION_NAME);
      await runExtensionsCommand("install", build, "--consent", "--scope", "user");
      return `${isInstalled ? "Reinstalled" : "Installed"} ${EXTENSION_NAME} ${version}`;
    }
    requireInstalledFrom(build, installed);
    const previousVersion = readVersion(installed);
    if (previousVersion === version) {
      return `Kept ${EXTENSION_NAME} ${version}, which was already installed (--reinstall replaces it)`;
    }
    await runExtensionsCommand("update", EXTENSION_NAME);
    return `Updated ${EXTENSION_NAME} from ${previousVersion} to ${version}`;
  }
}

/** Qwen Code updates from where it installed, which must therefore be our build. */
function requireInstalledFrom(build: string, installed: string): void {
  const record = parseJsonObject(
    readTextFile(join(installed, ".qwen-extension-install.json")) ?? "",
  );
  const source = String(record?.source ?? "an unknown source");
  if (record?.type !== "local" || !isSameDirectory(source, build)) {
    throw new Error(`${EXTENSION_NAME} is installed from ${source}: --reinstall replaces it`);
  }
}

export async function enableExtension(runExtensionsCommand: RunExtensionsCommand): Promise<void> {
  await runExtensionsCommand("enable", "--scope", "user", EXTENSION_NAME);
  // The list's text is localised, but its status symbols are not.
  if ((await runExtensionsCommand("list")).includes(`✗ ${EXTENSION_NAME} (`)) {
    throw new Error(
      `${EXTENSION_NAME} is installed, but disabled in this directory: ` +
        `run qwen extensions enable --scope workspace ${EXTENSION_NAME}`,
    );
  }
}
