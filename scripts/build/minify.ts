import { transform } from "esbuild";
import type { Plugin } from "rollup";
import { isMirrorBuild } from "../mirror/select_source.ts";

export function createMinifyPlugin(): Plugin {
  const options = {
    format: "esm" as const,
    minify: true,
    target: "es2022",
    define: { MIRROR_BUILD: String(isMirrorBuild()) },
    // It would deadlock: a lazy chunk waits for the entry's chunk, which is waiting for it.
    supported: { "top-level-await": false },
  };
  return {
    name: "minify",
    renderChunk: async (chunk) => memoizeImports((await transform(chunk, options)).code),
  };
}

/** Deno 1.41.0 leaks about 660 bytes for each evaluation of `import()`, which adds up in the server. */
function memoizeImports(code: string): string {
  return code.replace(
    /\bimport\(("\.\/[^"]+\.js")\)/g,
    "((globalThis.importedChunks??={})[$1]??=import($1))",
  );
}
