import { assertEquals } from "@std/assert";
import { runFile } from "../../../scripts/test/run_files.ts";
import { Sandbox } from "../../support/sandbox.ts";

Deno.test("runFile() counts passed, failed and skipped tests", async () => {
  using sandbox = new Sandbox();
  const file = sandbox.writeFile(
    "mixed_test.ts",
    `Deno.test("<failure", () => {});
    Deno.test("fails", () => { throw new Error("<testcase >"); });
    Deno.test.ignore("skipped", () => {});`,
  );
  assertEquals((await runFile(file)).counts, { passed: 1, failed: 1, skipped: 1 });
});

Deno.test("runFile() counts a file that does not load as a failure", async () => {
  using sandbox = new Sandbox();
  const file = sandbox.writeFile("broken_test.ts", `import "./absent.ts";`);
  assertEquals((await runFile(file)).counts, { passed: 0, failed: 1, skipped: 0 });
});

Deno.test("runFile() counts a file that exceeds the timeout as a failure", async () => {
  using sandbox = new Sandbox();
  const file = sandbox.writeFile(
    "slow_test.ts",
    `Deno.test("waits", () => new Promise((resolve) => setTimeout(resolve, 600_000)));`,
  );
  assertEquals((await runFile(file, 200)).counts, { passed: 0, failed: 1, skipped: 0 });
});
