/** Returns a deterministic version 8 UUID for `name`. The hash is not cryptographic. */
export function createNameUuid(name: string): string {
  // Four FNV-1a lanes: starting WebCrypto would cost more than the rest of a hook.
  let hex = "";
  for (let lane = 0, hash = 0x811c9dc5; lane < 4; lane++) {
    for (let index = 0; index < name.length; index++) {
      hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
      hash ^= hash >>> 15;
    }
    hex += (hash >>> 0).toString(16).padStart(8, "0");
  }
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${
    hex.slice(20)
  }`;
}
