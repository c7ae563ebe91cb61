import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { pathExists } from "../../lib/platform/files.ts";
import { GitFixture } from "../support/git.ts";
import { testInQwen } from "../support/qwen.ts";
import { runShell } from "../support/scripted_model.ts";

testInQwen("a file that the agent deleted is restored by /agent-sec:undo", async (host) => {
  host.writeConfig({ profile: "protect" });
  new GitFixture(host.project).commitFiles({ "app.js": "committed\n" });
  const path = host.writeFile("notes.txt", "my only copy\n", 0o600);

  await host.runPrompt("Tidy up", [{
    tool: "run_shell_command",
    args: { command: "rm notes.txt" },
  }]);
  assert(!pathExists(path));

  const undo = await host.runPrompt("/agent-sec:undo");
  assert(undo.modelSaw("Restored 1 file"), undo.stderr);
  assertEquals([Deno.readTextFileSync(path), Deno.statSync(path).mode & 0o777], [
    "my only copy\n",
    0o600,
  ]);
  assert((await host.runPrompt("/agent-sec:undo --list")).modelSaw("1: notes.txt"));
  assertStringIncludes(
    (await host.runCli(["events", "--category", "checkpoint"])).stdout,
    "notes.txt",
  );
});

testInQwen("a reset runs on a clean tree, and is stopped once it would lose work", async (host) => {
  host.writeConfig({ profile: "protect", codeScanner: { mode: "block" } });
  new GitFixture(host.project).commitFiles({ "app.js": "committed\n" });
  const run = await host.runPrompt("Start again", [
    runShell("git reset --hard"),
    runShell("echo edited > app.js"),
    runShell("git reset --hard"),
  ]);
  assert(run.modelSaw("HEAD is now at"), run.stderr);
  assertStringIncludes(
    JSON.stringify([run.requests, run.stderr]),
    "Discards uncommitted changes in 1 file: app.js",
  );
  assertEquals(Deno.readTextFileSync(`${host.project}/app.js`), "edited\n");
});
