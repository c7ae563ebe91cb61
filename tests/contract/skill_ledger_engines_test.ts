import { assert, assertEquals, assertMatch } from "@std/assert";
import { testCompiled } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import { createDriftedLedger, installFakeCli } from "../support/fake_cli.ts";
import { callSkill, createManagedSkill, writeSkill } from "../support/skills.ts";
import { readSecurityEvents } from "../support/stored_state.ts";

const CLI_ONLY = { AGENT_SEC_ENGINE: "cli" };
const PASS_REPLY = { latestStatus: "pass", reasonCode: "normal", message: null };
const DRIFTED_REPLY = { latestStatus: "drifted", reasonCode: "root_drift", message: "It drifted." };

const installShowReply = (fixture, reply) =>
  installFakeCli(fixture, { "skill-ledger show": reply });
const getLastLedgerEvent = (fixture) =>
  readSecurityEvents(fixture).findLast((event) => event.category === "skill_ledger");

testCompiled(
  "agent-sec-cli runs init only without keys, then show on the resolved directory",
  async (fixture) => {
    const skillDirectory = writeSkill(fixture, "greet");
    const listCalls = installShowReply(fixture, PASS_REPLY);
    await callSkill(fixture, "greet", CLI_ONLY);
    for (const name of ["key.pub", "key.enc"]) {
      fixture.writeFile(`${fixture.home}/.local/share/agent-sec/skill-ledger/${name}`, "key");
    }
    await callSkill(fixture, "greet", CLI_ONLY);
    await callSkill(fixture, "greet", { AGENT_SEC_ENGINE: "builtin" });
    const listLedgerCalls = listCalls().filter(({ args }) => args.includes("skill-ledger"));
    assertEquals(listLedgerCalls.map(({ args }) => args.slice(3)), [["init", "--no-baseline"], [
      "show",
      skillDirectory,
    ], ["show", skillDirectory]]);
    assert(listLedgerCalls.every(({ args }) => args[0] === "--trace-context"));
  },
);

testCompiled(
  "the advised commands clear a skill that drifted in agent-sec-cli",
  async (fixture) => {
    writeSkill(fixture, "greet");
    installFakeCli(fixture, createDriftedLedger(fixture));
    const { action, message } = await callSkill(fixture, "greet");
    assertEquals(action, "ask");
    for (const command of message.match(/agent-sec-cli skill-ledger .*/g)) {
      await fixture.runProgram("/bin/sh", ["-c", command], "", {});
    }
    assertEquals((await callSkill(fixture, "greet")).action, "none");
  },
);

testCompiled(
  "agent-sec-cli's reply selects the action, and a user block denies the skill",
  async (fixture) => {
    writeSkill(fixture, "greet");
    const allowedReply = { reasonCode: "user_allow", message: null, latestVersionId: "v000002" };
    const replies = [
      [PASS_REPLY, "none"],
      [DRIFTED_REPLY, "ask"],
      [{ managed: false, latestStatus: "unmanaged", message: null }, "none"],
      [{ latestStatus: "warn", reasonCode: "user_block", message: null }, "deny"],
      [{ ...allowedReply, latestStatus: "deny", activeVersionId: "v000002" }, "none"],
      [{ ...allowedReply, latestStatus: "deny", activeVersionId: "v000001" }, "ask"],
      [{ ...allowedReply, latestStatus: "drifted", activeVersionId: "v000002" }, "ask"],
    ];
    for (const [reply, action] of replies) {
      installShowReply(fixture, reply);
      for (const env of [CLI_ONLY, {}]) {
        assertEquals(
          (await callSkill(fixture, "greet", env)).action,
          action,
          JSON.stringify(reply),
        );
      }
    }
    const token = generateToken();
    installShowReply(fixture, { ...DRIFTED_REPLY, message: `It holds ${token}` });
    assertMatch(
      (await callSkill(fixture, "greet")).message,
      /^Skill Ledger \[drifted\] for 'greet': It holds \[REDACTED/,
    );
  },
);

testCompiled(
  "the stricter ledger wins, and the built-in one applies when agent-sec-cli fails",
  async (fixture) => {
    const skillDirectory = await createManagedSkill(fixture, "greet");
    installShowReply(fixture, DRIFTED_REPLY);
    assertEquals((await callSkill(fixture, "greet")).action, "ask");

    fixture.writeFile(`${skillDirectory}/new.txt`, "new");
    installShowReply(fixture, PASS_REPLY);
    assertEquals((await callSkill(fixture, "greet")).action, "ask");
    assertEquals((await callSkill(fixture, "greet", CLI_ONLY)).action, "none");

    for (const failure of ["exit 1", "echo garbage", { latestStatus: "banana" }]) {
      installShowReply(fixture, failure);
      assertEquals((await callSkill(fixture, "greet")).action, "ask");
      assert(getLastLedgerEvent(fixture).details.result.facts.cli_failure);
      assertEquals((await callSkill(fixture, "greet", CLI_ONLY)).action, "none");
      assertEquals(getLastLedgerEvent(fixture).verdict, "unchecked");
    }
  },
);
