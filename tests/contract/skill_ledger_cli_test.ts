import {
  assert,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertStringIncludes,
} from "@std/assert";
import { createHash } from "node:crypto";
import { testCompiled } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import {
  createManagedSkill,
  createSkillText,
  DOWNLOAD_AND_RUN,
  listLedgerFiles,
  runLedger,
  writeSkill,
} from "../support/skills.ts";
import { readSecurityEvents } from "../support/stored_state.ts";

const getStatus = async (fixture, directory, exit = 0) =>
  (await runLedger(fixture, ["check", directory], exit)).status;
const pickFields = (reply, ...fields) => fields.map((field) => reply[field]);

testCompiled(
  "scan manages exactly one skill, and leaves its directory as it was",
  async (fixture) => {
    const [directory, other] = [writeSkill(fixture, "greet"), writeSkill(fixture, "other")];
    const before = fixture.readFiles(fixture.project);
    const fields = ["status", "versionId", "scanStatus", "newVersion", "keyCreated", "fileCount"];
    assertEquals(pickFields(await runLedger(fixture, ["scan", ".qwen/skills/greet"]), ...fields), [
      "scanned",
      "v000001",
      "pass",
      true,
      true,
      1,
    ]);
    assertEquals(
      pickFields(await runLedger(fixture, ["scan", `${directory}/SKILL.md`]), ...fields),
      [
        "noop",
        "v000001",
        "pass",
        false,
        false,
        1,
      ],
    );
    assertEquals(pickFields(await runLedger(fixture, ["scan", directory, "--force"]), ...fields), [
      "scanned",
      "v000001",
      "pass",
      false,
      false,
      1,
    ]);
    assertEquals(pickFields(await runLedger(fixture, ["check", other]), "status", "managed"), [
      "none",
      false,
    ]);
    assertEquals(fixture.readFiles(fixture.project), before);
    for (const path of listLedgerFiles(fixture, /./)) {
      assertEquals(Deno.statSync(path).mode & 0o077, 0, path);
    }
    assertEquals(readSecurityEvents(fixture).map((event) => event.details.result.facts.command), [
      "scan",
      "scan",
    ]);
  },
);

testCompiled("check, show and status give each status with its exit code", async (fixture) => {
  fixture.writeFile(".qwen/skills/deny/dist/run.sh", DOWNLOAD_AND_RUN);
  Deno.symlinkSync(fixture.writeFile("outside.txt", "x"), `${writeSkill(fixture, "warn")}/link`);
  const tampered = await createManagedSkill(fixture, "tampered");
  fixture.writeFile(listLedgerFiles(fixture, /000001/)[0], "");
  for (const name of ["pass", "warn", "deny", "drifted"]) await createManagedSkill(fixture, name);
  fixture.writeFile(".qwen/skills/drifted/new.txt", "new");
  await runLedger(fixture, ["decide", writeSkill(fixture, "none"), "--action", "block"]);
  await runLedger(fixture, ["decide", ".qwen/skills/none", "--clear"]);
  writeSkill(fixture, "unmanaged");

  const codes = {
    pass: "normal",
    warn: "normal",
    drifted: "root_drift",
    tampered: "tampered",
    deny: "latest_risk_pending_decision",
    none: "latest_risk_pending_decision",
  };
  for (const [name, code] of Object.entries(codes)) {
    const directory = `.qwen/skills/${name}`;
    assertEquals(
      await getStatus(fixture, directory, Number(["deny", "tampered"].includes(name))),
      name,
    );
    const shown = await runLedger(fixture, ["show", directory]);
    assertEquals([shown.latestStatus, shown.reasonCode, shown.message === null], [
      name,
      code,
      code === "normal",
    ]);
  }
  assertEquals((await runLedger(fixture, ["check", "--all"], 1)).results.length, 7);
  const { skills, keys } = await runLedger(fixture, ["status"]);
  assertEquals([Object.values(skills.breakdown), skills.health, keys.initialized], [
    Array(7).fill(1),
    "critical",
    true,
  ]);
  const text = await fixture.runCli(["skill-ledger", "check", tampered, "--format", "text"]);
  assertEquals(text.stdout, `tampered   tampered  ${tampered}\n  record 1 is damaged\n`);
});

testCompiled(
  "init signs only skills that are new, and a new key keeps old records valid",
  async (fixture) => {
    const directory = writeSkill(fixture, "greet");
    const first = await runLedger(fixture, ["init", "--no-baseline"]);
    assertEquals(pickFields(first, "keyCreated", "baseline", "results"), [true, false, []]);
    assertEquals((await runLedger(fixture, ["init"])).results.length, 1);
    fixture.writeFile(`${directory}/new.txt`, "new");
    assertEquals(pickFields(await runLedger(fixture, ["init"]), "keyCreated", "key", "results"), [
      false,
      null,
      [],
    ]);
    assertNotEquals(
      (await runLedger(fixture, ["init", "--force-keys"])).key.fingerprint,
      first.key.fingerprint,
    );
    assertEquals(await getStatus(fixture, directory), "drifted");
    await runLedger(fixture, ["scan", directory]);
    assertEquals(
      pickFields(await runLedger(fixture, ["audit", directory]), "valid", "versions_checked"),
      [
        true,
        2,
      ],
    );
  },
);

testCompiled(
  "an encrypted key signs only with its passphrase, and checking needs none",
  async (fixture) => {
    const directory = writeSkill(fixture, "greet");
    const call = { env: { SKILL_LEDGER_PASSPHRASE: generateToken() } };
    assertMatch(await runLedger(fixture, ["init", "--passphrase"], 1), /PASSPHRASE is not set/);
    assert((await runLedger(fixture, ["init", "--passphrase"], 0, call)).key.encrypted);
    assertEquals(await getStatus(fixture, directory), "pass");
    const block = ["decide", directory, "--action", "block"];
    assertMatch(await runLedger(fixture, block, 1), /key is encrypted/);
    assertMatch(
      await runLedger(fixture, block, 1, { env: { SKILL_LEDGER_PASSPHRASE: "other" } }),
      /does not unlock/,
    );
  },
);

testCompiled(
  "certify signs another scanner's findings, masked, however the file was saved",
  async (fixture) => {
    const directory = writeSkill(fixture, "greet");
    const token = generateToken();
    const certify = (text, exit = 0) =>
      runLedger(
        fixture,
        ["certify", directory, "--findings", fixture.writeFile("found.json", text)],
        exit,
      );
    const finding = `{"rule": "odd", "level": "WARN", "message": "Saw ${token}"}`;
    const reply = await certify(`\uFEFF// Reviewed\r\n[${finding}, {"level": "pass"},]`);
    assertEquals(pickFields(reply, "scanStatus", "scannersRun", "keyCreated"), [
      "warn",
      ["code-scanner", "static-scanner", "skill-vetter"],
      true,
    ]);
    assert(!JSON.stringify([reply, fixture.readFiles()]).includes(token));
    assertMatch(
      await certify(`[${token}`, 1),
      /: the findings file cannot be read: it is not valid JSON/,
    );
    assertMatch(await certify('[{"level": "high"}]', 1), /level of finding 1 must be one of/);
    assertEquals(await getStatus(fixture, directory), "warn");
    await fixture.runCli(["allow", "odd", "--skill", directory, "--reason", "known"]);
    assertEquals(await getStatus(fixture, directory), "pass");
    assertEquals((await certify("[]")).scanStatus, "pass");
  },
);

testCompiled("diff shows changed lines, without secrets", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet");
  const token = generateToken();
  fixture.writeFile(`${directory}/SKILL.md`, createSkillText("greet", `Use ${token}`));
  fixture.writeFile(`${directory}/blob`, Uint8Array.of(0, 1));
  const { added, modified, patch } = await runLedger(fixture, ["diff", directory]);
  assertEquals([added, modified], [["blob"], ["SKILL.md"]]);
  assertStringIncludes(patch, "-Greet the user.\n+Use [REDACTED");
  assertStringIncludes(patch, "+(content not shown");
  await runLedger(fixture, ["scan", directory]);
  assertEquals((await runLedger(fixture, ["diff", directory])).patch, "");
  assertEquals((await runLedger(fixture, ["diff", directory, "--version", "V1"])).patch, patch);
});

testCompiled(
  "rollback restores the last good version, and keeps what it replaces",
  async (fixture) => {
    const script = fixture.writeFile(".qwen/skills/greet/bin/run.sh", "echo hello\n", 0o755);
    Deno.symlinkSync("bin/run.sh", `${fixture.project}/.qwen/skills/greet/run`);
    const directory = await createManagedSkill(fixture, "greet");
    const good = fixture.readFiles(directory);

    const outside = fixture.writeFile("outside/run.sh", "echo mine\n");
    Deno.removeSync(`${directory}/bin`, { recursive: true });
    Deno.symlinkSync(`${fixture.project}/outside`, `${directory}/bin`);
    fixture.writeFile(`${directory}/deep/er/setup.sh`, DOWNLOAD_AND_RUN);
    await runLedger(fixture, ["scan", directory]);

    const reply = await runLedger(fixture, ["decide", directory, "--action", "rollback"]);
    assertEquals(pickFields(reply, "versionId", "currentStatus", "userDecision"), [
      "v000003",
      "pass",
      {
        action: "rollback",
        targetVersionId: "v000001",
      },
    ]);
    assertEquals(fixture.readFiles(directory), good);
    assertEquals(Deno.statSync(script).mode & 0o100, 0o100);
    assertEquals(Deno.readTextFileSync(outside), "echo mine\n");
    assertEquals(
      Deno.readTextFileSync(`${reply.rollbackBackup}/deep/er/setup.sh`),
      DOWNLOAD_AND_RUN,
    );

    Deno.removeSync(directory, { recursive: true });
    assertEquals((await runLedger(fixture, ["check", "--all"])).results[0].status, "drifted");
    await runLedger(fixture, ["decide", directory, "--action", "rollback"]);
    assertEquals(fixture.readFiles(directory), good);
  },
);

testCompiled("a damaged snapshot fails the audit and is never restored", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet");
  const [snapshot] = listLedgerFiles(fixture, /snapshots/);
  fixture.writeFile(`${directory}/SKILL.md`, createSkillText("greet", "Second."));
  await runLedger(fixture, ["scan", directory]);
  fixture.writeFile(snapshot, createSkillText("greet", "Grief the user."));
  assert((await runLedger(fixture, ["audit", directory])).valid);
  assertEquals(
    (await runLedger(fixture, ["audit", directory, "--verify-snapshots"], 1)).errors[0].versionId,
    "v000001",
  );
  assertMatch(
    await runLedger(fixture, ["decide", directory, "--action", "rollback"], 1),
    /snapshot of v000001/,
  );
  assertStringIncludes(Deno.readTextFileSync(`${directory}/SKILL.md`), "Second.");
});

testCompiled("a large file is hashed whole, and reported as not inspected", async (fixture) => {
  const content = new Uint8Array(17 * 1024 * 1024).fill(7, -1);
  fixture.writeFile(".qwen/skills/greet/data.bin", content);
  assertEquals(
    (await runLedger(fixture, ["scan", writeSkill(fixture, "greet")])).findings[0].rule,
    "skill.uninspected",
  );
  const hash = createHash("sha256").update(content).digest("hex");
  assertEquals(listLedgerFiles(fixture, new RegExp(hash)).length, 1);
});

testCompiled("concurrent commands leave one key and one unbroken chain", async (fixture) => {
  const directory = writeSkill(fixture, "greet");
  const replies = await Promise.all(
    Array.from({ length: 6 }, () => runLedger(fixture, ["scan", directory, "--force"])),
  );
  assertEquals(replies.filter((reply) => reply.keyCreated).length, 1);
  assertEquals(
    listLedgerFiles(fixture, /\d{6}\.json$/).filter((path) => path.includes("/skills/")).length,
    6,
  );
  assert((await runLedger(fixture, ["audit", directory, "--verify-snapshots"])).valid);
});

testCompiled(
  "forget deletes a skill's records and snapshots, also once its directory is gone",
  async (fixture) => {
    const directory = await createManagedSkill(fixture, "greet");
    Deno.removeSync(directory, { recursive: true });
    await runLedger(fixture, ["forget", directory]);
    assertEquals(listLedgerFiles(fixture, /ledger\/(skills|managed)\//), []);
  },
);

testCompiled("scanning a skill that Qwen Code would not load says so", async (fixture) => {
  fixture.writeFile("odd/SKILL.md", createSkillText("odd").replace("---", "--- "));
  const { code, stderr } = await fixture.runCli(["skill-ledger", "scan", "odd"]);
  assertEquals(code, 0);
  assertMatch(stderr, /does not load this skill: its SKILL.md has no frontmatter/);
});

testCompiled("a wrong command line gets one clear line, and changes nothing", async (fixture) => {
  const directory = writeSkill(fixture, "greet");
  const invalidCommands = [
    [[], 2, /expected one of init, scan/],
    [["scan"], 2, /either a skill's directory or --all/],
    [["scan", directory, "--fast"], 2, /unknown option --fast/],
    [["scan", directory, "--scanners", "magic"], 1, /must be one of code-scanner/],
    [["scan", "."], 1, /not a directory with a SKILL.md/],
    [["show", "nope"], 1, /Cannot show .*nope: it does not exist/],
    [["decide", directory], 2, /either --action or --clear/],
    [["decide", directory, "--action", "bless"], 1, /must be one of allow/],
    [["audit", directory], 1, /not managed/],
  ];
  for (const [args, exit, message] of invalidCommands) {
    assertMatch(await runLedger(fixture, args, exit), message);
  }
  assertEquals(listLedgerFiles(fixture, /./), []);
});
