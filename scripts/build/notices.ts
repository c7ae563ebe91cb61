import { join } from "pathe";
import { ROOT } from "../toolchain/paths.ts";
import { captureOutput } from "../toolchain/process.ts";
import type { Program } from "./programs.ts";

const RUNTIME_NOTICE = `These programs contain Deno and parts of its standard library, which are
copyright the Deno authors under the MIT licence (https://github.com/denoland/deno), and the
libraries below.
`;

/** Returns the licences of the libraries in `programs`, which must be distributed with them. */
export async function renderThirdPartyNotices(programs: Program[]): Promise<string> {
  const packages: Record<string, { localPath: string }> = {};
  for (const { entry } of programs) {
    const graph = await captureOutput(Deno.execPath(), ["info", "--json", entry], { cwd: ROOT });
    Object.assign(packages, JSON.parse(graph).npmPackages);
  }
  const notices = Object.keys(packages).sort().map((id) => {
    const { localPath } = packages[id];
    const licences = [...Deno.readDirSync(localPath)].map(({ name }) => name).sort()
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => Deno.readTextFileSync(join(localPath, name)));
    return `== ${id}\n\n${licences.join("\n")}`;
  });
  return [RUNTIME_NOTICE, ...notices].join("\n");
}
