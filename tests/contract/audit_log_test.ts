import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { MAX_FILE_BYTES } from "../../lib/audit/file_name.ts";
import { testCompiled } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import {
  createCommandEvent,
  createOutputEvent,
  createPromptEvent,
  createStopEvent,
  loadEvent,
} from "../support/payloads.ts";
import { appendToLog, getLogFilePath, parseJsonLines } from "../support/audit_log.ts";

testCompiled(
  "fifty hooks at once lose no record and no verdict across a rotation",
  async (fixture) => {
    fixture.writeConfig({ "codeScanner.mode": "block" });
    appendToLog(getLogFilePath(fixture));
    Deno.truncateSync(getLogFilePath(fixture), MAX_FILE_BYTES - 20_000);
    const callIds = Array.from({ length: 50 }, (_, index) => `call-${index}`);
    const responses = await Promise.all(
      callIds.map((id) =>
        fixture.sendEvent({ ...createCommandEvent("git push --force"), tool_call_id: id })
      ),
    );
    assert(
      responses.every((response) => response.hookSpecificOutput?.permissionDecision === "deny"),
    );
    assert(Deno.statSync(getLogFilePath(fixture, 1)).size > 0);
    const { stdout } = await fixture.runCli(["events", "--action", "block", "--output", "jsonl"]);
    assertEquals(parseJsonLines(stdout).map((event) => event.tool_call_id).sort(), callIds.sort());
  },
);

testCompiled(
  "a killed writer loses only its own line, and every reader reports it",
  async (fixture) => {
    await fixture.sendEvent(createCommandEvent("ls"));
    appendToLog(getLogFilePath(fixture), '{"v":1,"kind":"security","timestamp":"20');
    await fixture.sendEvent(createCommandEvent("git push --force"));
    for (const args of [["events"], ["report"], ["export", "--format", "otlp"]]) {
      const { code, stdout, stderr } = await fixture.runCli(args);
      assertEquals([code, stderr], [0, `Skipped 1 damaged line in ${getLogFilePath(fixture)}\n`]);
      assertStringIncludes(stdout, "git.force-push");
    }
  },
);

testCompiled(
  "an unwritable audit log changes no decision and is reported at Stop",
  async (fixture) => {
    const env = { AGENT_SEC_DATA_DIR: fixture.writeFile("a file", ""), CODE_SCANNER_MODE: "block" };
    const response = await fixture.sendEvent(createCommandEvent("git push --force"), { env });
    assertEquals(response.hookSpecificOutput?.permissionDecision, "deny");
    const { systemMessage = "" } = await fixture.sendEvent(createStopEvent("Done"), { env });
    assertStringIncludes(systemMessage, "trail");
  },
);

testCompiled(
  "a configured data directory keeps its mode, and new files in it are owner-only",
  async (fixture) => {
    const directory = `${fixture.root}/shared data`;
    Deno.mkdirSync(directory);
    Deno.chmodSync(directory, 0o755);
    const env = { AGENT_SEC_DATA_DIR: directory };
    await fixture.sendEvent(createCommandEvent("ls"), { env });
    await fixture.runCli(["export", "--output", `${directory}/otlp.jsonl`], { env });
    await fixture.runCli(["report", "--html", `${directory}/report.html`], { env });
    const modes = [directory, ...Object.keys(fixture.readFiles(directory))]
      .map((path) => Deno.statSync(path).mode! & 0o777);
    assertEquals(modes, [0o755, 0o600, 0o600, 0o600, 0o600, 0o600]);
  },
);

testCompiled("a report of real events gives turns and verdicts, and no secret", async (fixture) => {
  const token = generateToken();
  const callIds = (turn: number, call = "") => ({
    session_id: "s",
    prompt_id: `s########${turn}`,
    tool_call_id: call,
    tool_use_id: call,
  });
  await fixture.sendEvent({ ...createPromptEvent("Show the settings"), ...callIds(0) });
  await fixture.sendEvent({ ...loadEvent("PreToolUse-read_file"), ...callIds(0, "a") });
  await fixture.sendEvent({ ...createOutputEvent(`token=${token}`), ...callIds(0, "a") });
  await fixture.sendEvent({ ...createStopEvent("Done"), ...callIds(0) });
  fixture.writeConfig({ profile: "protect" });
  await fixture.sendEvent({ ...createPromptEvent("Push it"), ...callIds(1) });
  await fixture.sendEvent({ ...createCommandEvent("git push --force"), ...callIds(1, "b") });

  const page = `${fixture.root}/report.html`;
  const { stdout } = await fixture.runCli(["report", "--last", "--format", "json", "--html", page]);
  const report = JSON.parse(stdout);
  assertEquals([report.session_id, report.turn_count, report.unchecked], ["s", 2, []]);
  assertEquals(report.tool_breakdown, { read_file: 1, run_shell_command: 1 });
  assertEquals(report.security_verdicts.pii_scan.deny, 1);
  assertEquals(report.modes.pii_scan, ["observe", "redact"]);
  assertEquals([report.would_stop[0].tool_name, report.pending[0].action], ["read_file", "ask"]);
  const text = (await fixture.runCli(["report", "--session-id", "s"])).stdout;
  assertStringIncludes(text, "Asked, no result yet: git.force-push");
  const exported = (await fixture.runCli(["export"])).stdout;
  assert(![stdout, text, exported, Deno.readTextFileSync(page)].join().includes(token.slice(8)));
});

testCompiled("a report without a session says what to try", async (fixture) => {
  const empty = await fixture.runCli(["report"]);
  assertEquals([empty.code, empty.stdout], [1, ""]);
  assertStringIncludes(empty.stderr, "no session yet");
  await fixture.sendEvent(createCommandEvent("ls"));
  assertStringIncludes(
    (await fixture.runCli(["report", "--session-id", "x"])).stderr,
    "no such session",
  );
  assertEquals((await fixture.runCli(["report", "--last", "--session-id", "x"])).code, 2);
  const { code, stderr } = await fixture.runCli([
    "report",
    "--html",
    `${fixture.root}/missing/a.html`,
  ]);
  assertEquals(code, 1);
  assertStringIncludes(stderr, "Cannot write the report");
});
