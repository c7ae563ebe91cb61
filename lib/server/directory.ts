// Each server owns one directory under `server/`, which the client names after the machine and the
// installation. It holds `queue`, `pid`, and the channels, of two FIFOs each.
import { dirname } from "pathe";
import type { Paths } from "../config/table.ts";
import { hasReader, openFifo } from "../platform/fifo.ts";
import {
  createPrivateDirectory,
  ignoreNotFound,
  readTextFile,
  tryOrUndefined,
  withLock,
} from "../platform/files.ts";

/** How long a client may take to start the server in a directory that was claimed for it. */
const START_TIMEOUT_MS = 10_000;
const STOP_TIMEOUT_MS = 5000;

export interface RunningServer {
  pid: number;
  directory: string;
}

export function getServerRoot({ stateDirectory }: Pick<Paths, "stateDirectory">): string {
  return `${stateDirectory}/server`;
}

export function getQueuePath(directory: string): string {
  return `${directory}/queue`;
}

/** Removes `directory`, and returns true once its server has exited or false after a timeout. */
export async function stopServer(directory: string): Promise<boolean> {
  const queue = openQueue(directory);
  if (queue === undefined) return true;
  removeServerDirectory(directory);
  const deadline = Date.now() + STOP_TIMEOUT_MS;
  while (hasReader(queue) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  const hasExited = !hasReader(queue);
  queue.close();
  return hasExited;
}

/** Returns the servers of a state directory, the most recently started first. */
export function listRunningServers(paths: Pick<Paths, "stateDirectory">): RunningServer[] {
  const root = getServerRoot(paths);
  return (ignoreNotFound(() => [...Deno.readDirSync(root)]) ?? [])
    .map(({ name }) => `${root}/${name}`)
    .filter(isServerRunning)
    .map((directory) => ({ directory, pid: Number(readTextFile(`${directory}/pid`)) }))
    .filter(({ pid }) => pid > 0)
    .sort((first, second) => getStartTime(second.directory) - getStartTime(first.directory));
}

/**
 * Makes `directory` a new, empty directory unless a server runs or is starting in it. Returns true
 * if it did, for only one of several concurrent callers, whose client then starts the server.
 */
export function claimServerDirectory(directory: string): Promise<boolean> {
  return withLock(`${dirname(directory)}/start.lock`, () => {
    if (isServerRunning(directory) || isServerStarting(directory)) return false;
    removeServerDirectory(directory);
    createPrivateDirectory(directory);
    return true;
  });
}

/** Removes `directory`, upon which its server exits. */
export function removeServerDirectory(directory: string): void {
  tryOrUndefined(() => Deno.removeSync(directory, { recursive: true }));
}

function openQueue(directory: string): Deno.FsFile | undefined {
  return tryOrUndefined(() => openFifo(getQueuePath(directory), "write"));
}

function isServerRunning(directory: string): boolean {
  const queue = openQueue(directory);
  const isRunning = queue !== undefined && hasReader(queue);
  queue?.close();
  return isRunning;
}

function isServerStarting(directory: string): boolean {
  const claimTime = ignoreNotFound(() => Deno.lstatSync(directory))?.mtime?.getTime() ?? 0;
  return getStartTime(directory) === 0 && Math.abs(Date.now() - claimTime) < START_TIMEOUT_MS;
}

function getStartTime(directory: string): number {
  return ignoreNotFound(() => Deno.statSync(`${directory}/pid`))?.mtime?.getTime() ?? 0;
}
