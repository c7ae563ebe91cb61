import { readdirSync } from "node:fs";
import { join } from "pathe";
import { readTextFile } from "../../lib/platform/files.ts";
import { ROOT } from "../toolchain/paths.ts";
import { runProcess } from "../toolchain/process.ts";

/** A file that hangs fails by name, instead of using up the whole run's time. */
const FILE_TIMEOUT_MS = 6 * 60 * 1000;

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

/** Returns every test file. The slow suites come first, so that no core idles at the end. */
export function listTestFiles(): string[] {
  const isUnit = (file: string) => Number(file.startsWith("tests/unit/"));
  return readdirSync(join(ROOT, "tests"), { recursive: true })
    .map((file) => join("tests", String(file)))
    .filter((file) => file.endsWith("_test.ts"))
    .sort((first, second) => isUnit(first) - isUnit(second) || first.localeCompare(second));
}

/** Counts the tests in the JUnit `report`. A run that failed outside any test still counts as one failure. */
function parseJunitReport(report: string, exitCode: number): TestCounts {
  const countElements = (element: string) => report.split(`<${element}`).length - 1;
  const [failed, skipped] = [
    countElements("failure") + countElements("error"),
    countElements("skipped"),
  ];
  const passed = countElements("testcase ") - failed - skipped;
  return { passed, failed: Math.max(failed, Number(exitCode !== 0)), skipped };
}

/** Runs each file in its own process, one more at a time than there are cores: many tests wait. */
export async function runFiles(files: string[]): Promise<TestCounts[]> {
  const queue = [...files];
  const fileCounts: TestCounts[] = [];
  await Promise.all(Array.from({ length: navigator.hardwareConcurrency + 1 }, async () => {
    for (let file; (file = queue.shift());) {
      const { counts, summary } = await runFile(file);
      console.log(summary);
      fileCounts.push(counts);
    }
  }));
  return fileCounts;
}

export async function runFile(
  file: string,
  timeoutMs = FILE_TIMEOUT_MS,
): Promise<{ counts: TestCounts; summary: string }> {
  const report = Deno.makeTempFileSync({ suffix: ".xml" });
  const startTime = performance.now();
  const { code, stdout, stderr } = await runProcess(
    Deno.execPath(),
    ["test", "-A", "--no-check", `--junit-path=${report}`, file],
    { cwd: ROOT, env: { NO_COLOR: "1" }, signal: AbortSignal.timeout(timeoutMs) },
  );
  const counts = parseJunitReport(readTextFile(report) ?? "", code);
  Deno.removeSync(report);
  const seconds = ((performance.now() - startTime) / 1000).toFixed(1);
  const summary = counts.failed > 0
    ? `FAILED ${file}\n${stdout}${stderr}`
    : `ok ${file} (${counts.passed} in ${seconds} s)`;
  return { counts, summary };
}
