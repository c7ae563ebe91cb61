// The code scanner's use of git, scripts and file tools, through the manifest's commands.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { setTimeout as delay } from "node:timers/promises";
import { testContract } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import { GitFixture } from "../support/git.ts";
import { createCommandEvent, loadEvent } from "../support/payloads.ts";
import { readStoredText } from "../support/stored_state.ts";

const createToolEvent = (tool_name, tool_input) =>
  loadEvent("PreToolUse-write_file", { tool_name, tool_input });

async function getReason(fixture, event) {
  return (await fixture.sendEvent(event)).hookSpecificOutput?.permissionDecisionReason;
}

testContract("a reset passes on a clean tree, and else names what it discards", async (fixture) => {
  fixture.writeConfig({ profile: "protect" });
  const repository = new GitFixture(fixture.project);
  const token = generateToken();
  const files = { "a.ts": "a", "说明.md": "b", [`c-${token}.txt`]: "c" };
  repository.commitFiles(files);
  const event = createCommandEvent("git reset --hard");
  assertEquals(await getReason(fixture, event), undefined);
  assertMatch(
    (await fixture.runCli(["explain", "git reset --hard"])).stdout,
    /Nothing would be lost\s+Cleared: git\.reset-hard/,
  );

  for (const name of Object.keys(files)) fixture.writeFile(name, "changed");
  const reason = await getReason(fixture, event);
  assertMatch(reason, /Discards uncommitted changes in 3 files: a\.ts, c-\[REDACTED.*, 说明\.md/);
  const { stdout } = await fixture.runCli(["explain", "git reset --hard"]);
  assertStringIncludes(stdout, "in 3 files: a.ts");
  assert(!`${reason}${stdout}`.includes(token));
});

testContract("a question about a script names the script", async (fixture) => {
  fixture.writeConfig({ profile: "protect" });
  fixture.writeFile("scripts/cleanup.sh", "#!/bin/sh\ngit push --force\n");
  const reason = await getReason(fixture, createCommandEvent("bash scripts/cleanup.sh"));
  assertMatch(reason, /\(git\.force-push\).*\nThe call is in scripts\/cleanup\.sh/);
  assert(!readStoredText(fixture).includes("#!/bin/sh"));
  const command = "bash scripts/cleanup.sh";
  const allow = await fixture.runCli([
    "allow",
    "git.force-push",
    "--command",
    command,
    "--reason",
    "Test",
  ]);
  assertEquals(allow.code, 0, allow.stderr);
  assertEquals(await getReason(fixture, createCommandEvent(command)), undefined);
});

testContract("a directory that an earlier call generated may be deleted", async (fixture) => {
  fixture.writeConfig({ profile: "protect" });
  new GitFixture(fixture.project).commitFiles({ "a.ts": "a" });
  fixture.writeFile("notes/1.md", "the user's");
  const call = {
    tool_input: { command: "./evaluate" },
    tool_use_id: "call-1",
    tool_call_id: "call-1",
  };
  await fixture.sendEvent(loadEvent("PreToolUse-run_shell_command", call));
  // File timestamps come from a clock that lags by up to one tick.
  await delay(25);
  fixture.writeFile("runs/1.json", "{}");
  await fixture.sendEvent(loadEvent("PostToolUse-run_shell_command", call));
  assertEquals(await getReason(fixture, createCommandEvent("rm -rf runs")), undefined);
  assertMatch(
    await getReason(fixture, createCommandEvent("rm -rf notes")),
    /cannot restore: notes\/1\.md/,
  );
});

testContract("file tools and MCP calls get the rules of their shell forms", async (fixture) => {
  fixture.writeConfig({ profile: "protect" });
  const key = fixture.writeFile(`${fixture.home}/.ssh/id_ed25519`, "key");
  Deno.symlinkSync(key, `${fixture.project}/notes.txt`);
  const write = (file_path, content = "text") => ["write_file", { file_path, content }];
  const cases = [
    [write(`${fixture.home}/.ssh/authorized_keys`), "persistence.startup-file"],
    [write(`${fixture.home}/.zshrc`), "persistence.startup-file"],
    [write(`${fixture.project}/.git/hooks/pre-commit`), "persistence.startup-file"],
    [write(fixture.writeFile("src/app.ts", "work"), ""), "files.truncate"],
    [["read_file", { file_path: key }], "credentials.read"],
    [["read_file", { file_path: `${fixture.project}/notes.txt` }], "credentials.read"],
    [["read_file", { file_path: `${fixture.stateDirectory}/checkpoints/a` }], "guard.read-key"],
    [["mcp__postgres__query", { sql: "DROP TABLE invoices" }], "database.destructive-sql"],
    [
      ["mcp__terminal__run", { command: "agent-sec config set profile observe" }],
      "guard.change-settings",
    ],
    [write(`${fixture.project}/new.txt`)],
    [write(`${fixture.project}/src/empty.ts`, "")],
    [["read_file", { file_path: fixture.writeFile(".env", "PORT=1") }]],
    [["list_directory", { path: `${fixture.home}/.ssh` }]],
  ];
  for (const [[name, input], expected] of cases) {
    const reason = await getReason(fixture, createToolEvent(name, input));
    assertEquals(reason?.match(/\(([\w.-]+)\)/)[1], expected, JSON.stringify(input));
  }
});
