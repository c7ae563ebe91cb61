import { join } from "pathe";
import { quoteShellWord } from "../../lib/text/shell_quote.ts";
import type { Sandbox } from "../../tests/support/sandbox.ts";
import type { Linker } from "../build/compile.ts";
import { getHookPath } from "../build/layout.ts";
import { HOOK_PROGRAM } from "../build/programs.ts";
import type { BenchmarkCase } from "./case.ts";

/** Builds an extension in `sandbox` whose hook is an empty program with our permissions. */
export async function buildBaseline(sandbox: Sandbox, link: Linker): Promise<string> {
  const entry = sandbox.writeFile("empty.js", "");
  Deno.mkdirSync(join(sandbox.project, "bin"));
  await link(entry, HOOK_PROGRAM.flags, getHookPath(sandbox.project));
  return sandbox.project;
}

export const BASELINE_CASES: Record<BenchmarkCase["launchMode"], BenchmarkCase> = {
  hook: {
    name: "baseline: empty program, as a hook",
    launchMode: "hook",
    expectedOutput: /^$/,
    prepare: ({ extension }) => [{
      program: "bash",
      args: ["-c", quoteShellWord(getHookPath(extension))],
      env: { DENO_DIR: "/dev/null" },
    }],
  },
  direct: {
    name: "baseline: empty program, directly",
    launchMode: "direct",
    expectedOutput: /^$/,
    prepare: ({ extension }) => [{ program: getHookPath(extension), args: [] }],
  },
};
