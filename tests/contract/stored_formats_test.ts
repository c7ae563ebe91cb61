import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { testContract } from "../support/contract.ts";
import { createCommandEvent, createPromptEvent, createStopEvent } from "../support/payloads.ts";
import { callSkill, createSkillText, runLedger } from "../support/skills.ts";
import {
  FIXTURE_PASSPHRASE,
  FIXTURE_PROJECT,
  installFixture,
  readFixtureFiles,
  relocateState,
} from "../support/stored_fixtures.ts";

const GREETER = ".qwen/skills/greeter";
const storedRecords = readFixtureFiles("default/state/trail")
  .get("agent-sec-2027-01-08.000.jsonl").trim().split("\n").map((line) => JSON.parse(line));

async function runCommand(fixture, ...args) {
  const { code, stdout, stderr } = await fixture.runCli(args);
  assertEquals([code, stderr], [0, ""]);
  return stdout;
}

Deno.test("relocating a fixture to its own directory reproduces what 0.1.0 wrote", async () => {
  for (const name of ["default", "passphrase"] as const) {
    assertEquals(await relocateState(name, FIXTURE_PROJECT), readFixtureFiles(`${name}/state`));
  }
});

testContract("a version 1 config and its exceptions apply", async (fixture) => {
  await installFixture(fixture, "default");
  const getPermission = async (command, cwd) =>
    (await fixture.sendEvent(createCommandEvent(command), { cwd })).hookSpecificOutput
      ?.permissionDecision;
  assertEquals(await getPermission("git push -f origin main"), "deny");
  assertEquals(await getPermission("git push -f origin spike"), undefined);
  assertEquals(await getPermission("viaproxy shipit release"), "deny");
  const subdirectory = `${fixture.project}/scratch/app`;
  Deno.mkdirSync(subdirectory, { recursive: true });
  assertEquals(await getPermission("viaproxy shipit release", subdirectory), undefined);
  assertEquals(await fixture.sendEvent(createPromptEvent("I am BADGE-000042")), {});
  assertEquals((await fixture.sendEvent(createPromptEvent("I am BADGE-000043"))).decision, "block");
  assertEquals(await fixture.sendEvent(createStopEvent("Done")), {});

  const config = await runCommand(fixture, "config");
  assert(/profile\W+protect/.test(config) && /retentionDays\W+36500/.test(config), config);
  const exceptions = JSON.parse(await runCommand(fixture, "allow", "list", "--output", "json"));
  assertEquals(exceptions.map(({ id, scope, reason, expires }) => [id, scope, reason, expires]), [
    ["afc2c8b3", "command", "my own branch", "2999-01-01T00:00:00.000Z"],
    ["29e60627", "value", "a sample badge", undefined],
    ["98e8338e", "project", "a test project", undefined],
    ["0e86ffe7", "skill", "reviewed", undefined],
    ["fb367f1e", "command", "expired", "2027-01-08T13:17:55.000Z"],
  ]);

  await runCommand(fixture, "allow", "git.force-push", "--command", "git push -f", "--reason", "r");
  assertEquals(await getPermission("git push -f"), undefined);
  assertEquals(await getPermission("git push -f origin spike"), undefined);
});

testContract("a version 1 ledger verifies, shows drift and rolls back", async (fixture) => {
  await installFixture(fixture, "default");
  assertEquals((await runLedger(fixture, ["audit", GREETER, "--verify-snapshots"])).valid, true);
  assertEquals((await runLedger(fixture, ["check", GREETER])).status, "pass");
  assertEquals((await callSkill(fixture, "greeter")).action, "none");
  assertEquals(
    (await runLedger(fixture, ["show", ".qwen/skills/retired"])).reasonCode,
    "user_block",
  );
  assertEquals((await callSkill(fixture, "certified")).action, "none");
  await runCommand(fixture, "allow", "remove", "0e86ffe7");
  assertEquals((await runLedger(fixture, ["check", ".qwen/skills/certified"], 1)).status, "deny");

  const skillFile = fixture.writeFile(`${GREETER}/SKILL.md`, createSkillText("greeter", "Wave."));
  assertEquals((await runLedger(fixture, ["check", GREETER])).status, "drifted");
  assertEquals((await callSkill(fixture, "greeter")).action, "ask");
  await runLedger(fixture, ["decide", GREETER, "--action", "rollback", "--version", "v000001"]);
  assertEquals(Deno.readTextFileSync(skillFile), createSkillText("greeter"));
  assertEquals(Deno.statSync(`${fixture.project}/${GREETER}/scripts/greet.sh`).mode & 0o100, 0o100);
  assertEquals((await runLedger(fixture, ["audit", GREETER, "--verify-snapshots"])).valid, true);
});

testContract("a version 1 encrypted key signs with its passphrase only", async (fixture) => {
  await installFixture(fixture, "passphrase");
  assertEquals((await runLedger(fixture, ["check", GREETER])).status, "pass");
  fixture.writeFile(`${GREETER}/SKILL.md`, createSkillText("greeter", "Wave."));
  assertEquals((await callSkill(fixture, "greeter")).action, "ask");
  assertStringIncludes(await runLedger(fixture, ["scan", GREETER], 1), "SKILL_LEDGER_PASSPHRASE");
  const env = { SKILL_LEDGER_PASSPHRASE: FIXTURE_PASSPHRASE };
  assertEquals((await runLedger(fixture, ["scan", GREETER], 0, { env })).versionId, "v000002");
  assertEquals((await runLedger(fixture, ["audit", GREETER, "--verify-snapshots"])).valid, true);
});

testContract(
  "a version 1 audit log is read whole, and its export cursor resumes",
  async (fixture) => {
    await installFixture(fixture, "default");
    assertEquals(
      JSON.parse(await runCommand(fixture, "events", "--output", "json")),
      storedRecords.filter(({ kind }) => kind === "security").toReversed(),
    );

    const report = JSON.parse(await runCommand(fixture, "report", "--format", "json"));
    assertEquals(
      [report.session_id, report.turn_count, report.tool_call_count, report.excused_count],
      ["stored-session", 1, 2, 1],
    );
    assertEquals(report.stopped.map(({ subject, rules }) => [subject, rules]), [
      ["git push -f origin main", ["git.force-push"]],
    ]);

    const exportLogs = async (...args) =>
      JSON.parse(await runCommand(fixture, "export", "--format", "otlp", ...args)).resourceLogs[0];
    const getEventNames = ({ scopeLogs }) =>
      scopeLogs[0].logRecords.map(({ eventName }) => eventName);
    const expectedNames = storedRecords.map(({ category, hook }) =>
      `agent_sec.${category ?? hook}`
    );
    const resumed = await exportLogs();
    assertEquals(getEventNames(resumed), expectedNames.slice(-5));
    assertStringIncludes(JSON.stringify(resumed.resource), "0b42f431-7df7-4f9c-8dde-da11096aa2c8");
    assertEquals(getEventNames(await exportLogs("--cursor", "second")), expectedNames);
  },
);
