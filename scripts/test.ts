// Usage: scripts/test.sh [PATH...]. Paths such as tests/unit narrow the tests that run.
import { getErrorMessage } from "../lib/core/errors.ts";
import { getBuildDirectory } from "../tests/support/build.ts";
import { ensureChromium } from "./test/chromium.ts";
import { listTestFiles, runFiles, type TestCounts } from "./test/run_files.ts";
import { ROOT } from "./toolchain/paths.ts";
import { runWithInheritedOutput } from "./toolchain/process.ts";

const CHECKS = {
  format: ["fmt", "--check", "-q"],
  lint: ["lint", "-q"],
  types: ["check", "-q", "hooks", "lib", "scripts", "tests/support"],
  build: ["run", "-A", "-q", "scripts/build.ts", getBuildDirectory()],
};

async function runCheck(name: string, args: string[]): Promise<boolean> {
  try {
    await runWithInheritedOutput(Deno.execPath(), args, { cwd: ROOT });
    console.log(`ok ${name}`);
    return true;
  } catch (error) {
    console.log(`FAILED ${name}: ${getErrorMessage(error)}`);
    return false;
  }
}

let failedCheckCount = 0;
for (const [name, args] of Object.entries(CHECKS)) {
  if (!await runCheck(name, args)) failedCheckCount++;
}

const files = listTestFiles()
  .filter((file) => Deno.args.length === 0 || Deno.args.some((path) => file.startsWith(path)));
if (files.some((file) => file.startsWith("tests/e2e/"))) await ensureChromium();
const fileCounts = await runFiles(files);

const sumCounts = (kind: keyof TestCounts) =>
  fileCounts.reduce((sum, counts) => sum + counts[kind], 0);
const failed = failedCheckCount + sumCounts("failed");
if (sumCounts("skipped") > 0) console.log(`Skipped tests: ${sumCounts("skipped")}`);
console.log(`${sumCounts("passed")} passed, ${failed} failed`);
Deno.exit(failed > 0 || sumCounts("passed") === 0 ? 1 : 0);
