import { dirname } from "pathe";
import type { Paths, Settings } from "../config/table.ts";
import { getErrorMessage } from "../core/errors.ts";
import type { HostId } from "../core/host.ts";
import {
  createPrivateDirectory,
  ignoreNotFound,
  pathExists,
  readTextFile,
  replacePrivateFile,
} from "../platform/files.ts";
import type { Installer } from "./adapter.ts";
import { createHostProgram } from "./host_program.ts";
import { createLauncher } from "./launcher.ts";
import type { Plugin } from "./plugin.ts";

const PROGRAM_FILES = ["agent-sec", "agent-sec-hook", "agent-sec-client"];

export interface PluginPaths {
  /** The one copy of the binaries. It is outside the plugins, which Codex hashes on every call. */
  binaryDirectory: string;
  hostDirectory: string;
  pluginDirectory: string;
  launcherPath: string;
}

export function getPluginPaths({ stateDirectory }: Paths, hostId: HostId): PluginPaths {
  const hostDirectory = `${stateDirectory}/hosts/${hostId}`;
  return {
    binaryDirectory: `${stateDirectory}/bin`,
    hostDirectory,
    pluginDirectory: `${hostDirectory}/plugin`,
    launcherPath: `${hostDirectory}/agent-sec`,
  };
}

export function createInstaller(hostId: HostId, plugin: Plugin): Installer {
  return {
    async install(sourceDirectory, settings) {
      await installPlugin(hostId, plugin, sourceDirectory, settings);
      const { binaryDirectory, launcherPath: hookPath } = getPluginPaths(settings.paths, hostId);
      const remainingSteps = plugin.diagnoseSettings(settings)
        .filter(({ check }) => check !== "variables");
      return { binaryDirectory, hookPath, remainingSteps };
    },
    uninstall: (settings) => uninstallPlugin(hostId, plugin, settings),
  };
}

/** Copies the binaries from `sourceDirectory`, writes the plugin, and has the host register it. */
async function installPlugin(
  hostId: HostId,
  plugin: Plugin,
  sourceDirectory: string,
  settings: Settings,
): Promise<void> {
  const { binaryDirectory, pluginDirectory, launcherPath } = getPluginPaths(settings.paths, hostId);
  copyBinaries(sourceDirectory, binaryDirectory);
  const launcher = createLauncher(
    hostId,
    `${binaryDirectory}/agent-sec-client`,
    settings.environment,
  );
  replaceExecutable(launcherPath, (path) => Deno.writeTextFileSync(path, launcher));

  const changedFiles = Object.entries(plugin.createFiles(launcherPath))
    .map(([path, content]) => ({
      path: `${pluginDirectory}/${path}`,
      text: typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`,
    }))
    .filter(({ path, text }) => readTextFile(path) !== text);
  if (plugin.isRegistered(settings)) {
    if (changedFiles.length === 0) return;
    await unregisterPlugin(hostId, plugin, settings);
  }
  for (const { path, text } of changedFiles) replacePrivateFile(path, text);
  const runHost = createHostProgram(hostId, plugin.commandInput);
  for (const args of plugin.listInstallCommands(pluginDirectory)) await runHost(args);
}

/** Removes the plugin, and with the last one the binaries. Returns false if it was not installed. */
async function uninstallPlugin(
  hostId: HostId,
  plugin: Plugin,
  settings: Settings,
): Promise<boolean> {
  const { binaryDirectory, hostDirectory } = getPluginPaths(settings.paths, hostId);
  if (!pathExists(hostDirectory) && !plugin.isRegistered(settings)) return false;
  // The host comes first: Gemini CLI denies every call whose hook program is missing.
  await unregisterPlugin(hostId, plugin, settings);
  ignoreNotFound(() => Deno.removeSync(hostDirectory, { recursive: true }));
  const otherHosts = ignoreNotFound(() => [...Deno.readDirSync(dirname(hostDirectory))]) ?? [];
  if (!otherHosts.some(({ isDirectory }) => isDirectory)) {
    ignoreNotFound(() => Deno.removeSync(binaryDirectory, { recursive: true }));
  }
  return true;
}

/** A command may fail because the user has already run it, so only the end state counts. */
async function unregisterPlugin(hostId: HostId, plugin: Plugin, settings: Settings): Promise<void> {
  const runHost = createHostProgram(hostId, plugin.commandInput);
  const failures: string[] = [];
  for (const args of plugin.uninstallCommands) {
    await runHost(args).catch((error) => failures.push(getErrorMessage(error)));
  }
  if (plugin.isRegistered(settings)) {
    throw new Error(`Cannot remove the plugin: ${failures[0] ?? `${hostId} kept it`}`);
  }
}

function copyBinaries(sourceDirectory: string, targetDirectory: string): void {
  createPrivateDirectory(targetDirectory);
  if (Deno.realPathSync(sourceDirectory) === Deno.realPathSync(targetDirectory)) return;
  for (const name of PROGRAM_FILES) {
    replaceExecutable(
      `${targetDirectory}/${name}`,
      (path) => Deno.copyFileSync(`${sourceDirectory}/${name}`, path),
    );
  }
}

/** Replaces `path` by renaming, because a hook of a running session may be executing it. */
function replaceExecutable(path: string, writeFile: (temporaryPath: string) => void): void {
  createPrivateDirectory(dirname(path));
  const temporaryPath = `${path}.${crypto.randomUUID()}`;
  try {
    writeFile(temporaryPath);
    Deno.chmodSync(temporaryPath, 0o700);
    Deno.renameSync(temporaryPath, path);
  } finally {
    ignoreNotFound(() => Deno.removeSync(temporaryPath));
  }
}
