/** How much the heap and its buffers may grow between two collections. */
const MAX_GROWTH_BYTES = 8 * 1024 * 1024;

let lowestUsedBytes = Infinity;

/**
 * Runs a full garbage collection if memory use has grown since the last one. On its own, V8 lets
 * the heap grow to several times its live size first. Does nothing without `--expose-gc`.
 */
export function collectGarbageIfGrown(): void {
  const usedBytes = getUsedBytes();
  lowestUsedBytes = Math.min(lowestUsedBytes, usedBytes);
  if (usedBytes - lowestUsedBytes < MAX_GROWTH_BYTES) return;
  (globalThis as { gc?: () => void }).gc?.();
  lowestUsedBytes = getUsedBytes();
}

function getUsedBytes(): number {
  const { heapUsed, external } = Deno.memoryUsage();
  return heapUsed + external;
}
