import type { Plugin } from "rollup";

/**
 * Drops dotenv's `require` calls for Node.js modules, which throw in a browser-platform bundle.
 * We call only its `parse`, which uses none of them.
 */
export const dotenvPlugin: Plugin = {
  name: "dotenv-without-node-modules",
  transform: (code) =>
    /[\\/]dotenv[\\/]/.test(code)
      ? code.replace(/\b__require\("node:(?:path|os|url)"\)/g, "({})")
      : undefined,
};
