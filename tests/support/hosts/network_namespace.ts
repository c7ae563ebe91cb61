import { fileURLToPath } from "node:url";
import { findExecutable } from "../../../scripts/toolchain/process.ts";
import { Sandbox } from "../sandbox.ts";

/** Each run has its own namespace, so a fixed port never collides. */
const MODEL_PORT = 18080;
export const MODEL_URL = `http://127.0.0.1:${MODEL_PORT}`;

const RELAY_SCRIPT = fileURLToPath(new URL("loopback_relay.ts", import.meta.url));

/**
 * Enables loopback, and replaces /tmp, where Codex leaves directories whatever `TMPDIR` is. `$1` is
 * an empty directory, and `$2` has a line for each entry of /tmp that stays visible.
 */
const SETUP_SCRIPT = `set -e
PATH="$PATH:/usr/sbin:/sbin" ip link set lo up
mount -n -t tmpfs tmpfs "$1"
printf %s "$2" | while read -r name; do mkdir "$1/$name"; mount -n --bind "/tmp/$name" "$1/$name"; done
mount -n --move "$1" /tmp
shift 2
exec "$@"`;

function getUnshareArguments(mountPoint: string, visiblePaths: string[]): string[] {
  const names = new Set(visiblePaths.flatMap((path) => path.match(/^\/tmp\/([^/]+)/)?.[1] ?? []));
  const lines = [...names].map((name) => `${name}\n`).join("");
  return ["--map-root-user", "--net", "--mount", "sh", "-c", SETUP_SCRIPT, "sh", mountPoint, lines];
}

/** Returns true if this user can create the namespaces, and has `unshare`, `ip` and `mount`. */
export function canIsolateNetwork(): boolean {
  const unshare = findExecutable("unshare");
  if (unshare === undefined) return false;
  using sandbox = new Sandbox();
  const args = [...getUnshareArguments(sandbox.bin, []), "true"];
  return new Deno.Command(unshare, { args }).outputSync().success;
}

/**
 * Wraps `command` to run in a network namespace that has only loopback. In it, {@link MODEL_URL}
 * leads to the Unix socket `socketPath`, and /tmp has only what leads to it or to `visiblePaths`.
 */
export function isolateCommand(
  command: string[],
  socketPath: string,
  visiblePaths: string[],
): [program: string, args: string[]] {
  const mountPoint = `${socketPath}.tmp`;
  Deno.mkdirSync(mountPoint);
  const relay = [Deno.execPath(), "run", "-A", "-q", "--no-config", RELAY_SCRIPT];
  return ["unshare", [
    ...getUnshareArguments(mountPoint, [
      socketPath,
      Deno.execPath(),
      RELAY_SCRIPT,
      ...visiblePaths,
    ]),
    ...[...relay, `${MODEL_PORT}`, socketPath, ...command],
  ]];
}
