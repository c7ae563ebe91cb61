/** Creates a temporary directory that is removed on disposal. */
export function createTemporaryDirectory(): Disposable & { path: string } {
  const path = Deno.makeTempDirSync({ prefix: "agent-sec-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
