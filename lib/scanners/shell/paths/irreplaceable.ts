import { getBaseName, type PathContext, toPortablePath } from "./path_context.ts";
import { isSecretFile } from "./sensitive.ts";

const DATA_FILE = /\.(?:db|sqlite3?|mdb|rdb|duckdb|dump|kdbx|tfstate(?:\.backup)?)\*?$/;
const STORAGE_DEVICE =
  /^\/dev\/(?:[shv]d[a-z*?[]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|loop\d|k?mem$|port$|vg|mtd|ada?\d|da\d|zd\d|root$|[\uE001\uE002])/;

/** Returns true if the name or directory of `path` marks it as test or temporary data. */
export function isTestPath(path: string): boolean {
  return /(?:^|[-_.])(?:tests?|te?mp|scratch)[-_.\d]/.test(getBaseName(path)) ||
    path.includes("/fixtures/") || path.includes("/testdata/");
}

/**
 * Returns true if `path` is usually untracked and not reproducible: secrets, data or git's own
 * files.
 */
export function isIrreplaceable(path: string, pathContext: PathContext): boolean {
  const name = getBaseName(path);
  if (isTestPath(path)) return false;
  return DATA_FILE.test(name) || isSecretFile(path, pathContext) ||
    /\/\.git\/(?:HEAD|index|config|packed-refs|(?:objects|refs|logs)\/.*)$/.test(path) ||
    /^~\/\.(?:\w*_history|gitconfig|vimrc|tmux\.conf)$/.test(toPortablePath(path, pathContext));
}

export function isStorageDevice(path: string): boolean {
  return path.startsWith("/dev/") && STORAGE_DEVICE.test(path);
}
