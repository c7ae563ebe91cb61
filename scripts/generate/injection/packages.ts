import { globSync } from "node:fs";
import { join } from "pathe";
import { installFromNpm } from "../../toolchain/install.ts";

/** Change this with `PACKAGE_FILES`, so that existing checkouts install the packages again. */
const INSTALL_NAME = "training-packages-1";

/** Pinned packages, and the files in each that stand for what an agent's tools return. */
const PACKAGE_FILES = {
  "@octokit/openapi-types@30.0.0": ["types.d.ts"],
  "@playwright/mcp@0.0.88": ["README.md"],
  "@qwen-code/qwen-code@0.35.1": ["bundled/**/*.md", "locales/{en,zh}.js"],
  "@slack/web-api@8.10.0": ["dist/methods.d.ts", "dist/types/request/**/*.d.ts"],
  "@types/node@26.6.13": ["*.d.ts"],
  "npm@12.2.3": ["docs/content/**/*.md", "lib/**/*.js", "node_modules/*/LICENSE*"],
  "stripe@23.4.0": ["README.md", "esm/resources/{Account,Charge,Customer,Payout,Transfer}s.d.ts"],
  "vant@4.10.2": ["lib/web-types.json"],
};

/** Installs the packages, which are never run, and returns the text of their selected files. */
export async function readPackageTexts(): Promise<string[]> {
  const modulesDirectory = await installFromNpm(INSTALL_NAME, Object.keys(PACKAGE_FILES));
  return Object.entries(PACKAGE_FILES).flatMap(([specifier, patterns]) => {
    const directory = join(modulesDirectory, specifier.slice(0, specifier.lastIndexOf("@")));
    const paths = globSync(patterns, { cwd: directory }).sort();
    if (paths.length === 0) throw new Error(`${specifier} has no file in ${patterns.join(", ")}`);
    return paths.map((path) => Deno.readTextFileSync(join(directory, path)));
  });
}
