import type { Paths } from "../config/table.ts";
import type { HostId } from "../core/host.ts";
import { ignoreNotFound, tryOrUndefined, writePrivateFile } from "../platform/files.ts";

// The modification time of an empty file is the cheapest record that a host called us.

export function recordHostCall(paths: Paths, hostId: HostId, eventName: string): void {
  tryOrUndefined(() => writePrivateFile(getMarkerPath(paths, hostId, eventName), ""));
}

export function getLastHostCall(paths: Paths, hostId: HostId, eventName: string): Date | undefined {
  const path = getMarkerPath(paths, hostId, eventName);
  return ignoreNotFound(() => Deno.statSync(path).mtime) ?? undefined;
}

function getMarkerPath(paths: Paths, hostId: HostId, eventName: string): string {
  return `${paths.stateDirectory}/last-call/${hostId}/${eventName}`;
}
