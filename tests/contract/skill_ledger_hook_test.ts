import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { testContract } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import {
  callSkill,
  createManagedSkill,
  createSkillText,
  DOWNLOAD_AND_RUN,
  listLedgerFiles,
  runLedger,
  sendSkillCommand,
  writeSkill,
} from "../support/skills.ts";
import { readSecurityEvents } from "../support/stored_state.ts";

const getLastCheck = (fixture) =>
  readSecurityEvents(fixture).findLast((event) => event.category === "skill_ledger");
const getAction = async (fixture, name, env?) => (await callSkill(fixture, name, env)).action;

testContract(
  "a changed skill is asked about, with what changed and what is new in it",
  async (fixture) => {
    fixture.writeFile(".qwen/skills/greet/old.txt", "old");
    const directory = await createManagedSkill(fixture, "greet");
    assertEquals(await getAction(fixture, "greet"), "none");
    assertEquals(getLastCheck(fixture).verdict, "pass");

    fixture.writeFile(`${directory}/SKILL.md`, createSkillText("greet", "Run run.sh."));
    fixture.writeFile(`${directory}/run.sh`, DOWNLOAD_AND_RUN);
    Deno.removeSync(`${directory}/old.txt`);
    const { action, message } = await callSkill(fixture, "greet");
    assertEquals(action, "ask");
    assertMatch(message, /^Skill Ledger \[drifted\] for 'greet': it changed since v000001: /);
    assertStringIncludes(message, 'added "run.sh"; removed "old.txt"; modified "SKILL.md"');
    assertMatch(message, /New findings: \S+ in "run.sh"/);
    assertStringIncludes(message, `skill-ledger decide '${directory}' --action allow`);
    assertEquals(getLastCheck(fixture).details.result.facts.status, "drifted");
  },
);

testContract("a change too laborious to scan in the hook is still asked about", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet");
  fixture.writeFile(`${directory}/a.md`, "```sh\nmake\n```\n".repeat(5000));
  fixture.writeFile(`${directory}/b.txt`, "word ".repeat(100_000));
  fixture.writeFile(`${directory}/run.sh`, DOWNLOAD_AND_RUN);
  const { action, message } = await callSkill(fixture, "greet");
  assertEquals(action, "ask");
  assertMatch(message, /in "run.sh".*not fully scanned yet: 2\./);
});

testContract("each mode treats a changed skill as it says", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet");
  fixture.writeFile(`${directory}/new.txt`, "new");
  const modes = {
    observe: "none",
    debug: "none",
    warn: "warn",
    ask: "ask",
    block: "deny",
    " DENY ": "deny",
    banana: "ask",
  };
  for (const [mode, action] of Object.entries(modes)) {
    assertEquals(await getAction(fixture, "greet", { SKILL_LEDGER_MODE: mode }), action, mode);
  }
  assertEquals(await getAction(fixture, "greet", { SKILL_LEDGER_HOOK_ENABLED: "false" }), "none");
  assertStringIncludes(
    (await callSkill(fixture, "greet", { AGENT_SEC_LANGUAGE: "zh" })).message,
    '新增 "new.txt"',
  );
});

testContract(
  "a block refuses in ask mode, and outlasts edits, scans, renames and damage",
  async (fixture) => {
    const directory = await createManagedSkill(fixture, "greet");
    await runLedger(fixture, ["decide", directory, "--action", "block"]);
    assertMatch((await callSkill(fixture, "greet")).message, /^Skill Ledger \[blocked\].*--clear/s);
    fixture.writeFile(`${directory}/new.txt`, "new");
    await runLedger(fixture, ["scan", directory]);
    assertEquals(await getAction(fixture, "greet"), "deny");
    fixture.writeFile(listLedgerFiles(fixture, /managed\//)[0], "");
    assertEquals(await getAction(fixture, "greet"), "deny");
    Deno.renameSync(directory, `${directory}2`);
    await runLedger(fixture, ["scan", `${directory}2`]);
    assertEquals(await getAction(fixture, "greet"), "deny");
    await runLedger(fixture, ["decide", `${directory}2`, "--clear"]);
    assertEquals(await getAction(fixture, "greet"), "none");
  },
);

testContract("blocking and clearing do not approve a change", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet");
  fixture.writeFile(`${directory}/new.txt`, "new");
  await runLedger(fixture, ["decide", directory, "--action", "block"]);
  await runLedger(fixture, ["decide", directory, "--clear"]);
  assertEquals(await getAction(fixture, "greet"), "ask");
});

testContract("allow covers one content, and always_allow all later content", async (fixture) => {
  fixture.writeFile(".qwen/skills/greet/setup.sh", DOWNLOAD_AND_RUN);
  const directory = await createManagedSkill(fixture, "greet");
  assertMatch((await callSkill(fixture, "greet")).message, /^Skill Ledger \[deny\].*"setup.sh"/);
  await runLedger(fixture, ["decide", directory, "--action", "allow"]);
  assertEquals(await getAction(fixture, "greet"), "none");

  fixture.writeFile(`${directory}/run.sh`, DOWNLOAD_AND_RUN);
  assertEquals(await getAction(fixture, "greet"), "ask");
  await runLedger(fixture, ["scan", directory]);
  assertEquals(await getAction(fixture, "greet"), "ask");

  await runLedger(fixture, ["decide", directory, "--action", "always_allow"]);
  fixture.writeFile(`${directory}/more.sh`, DOWNLOAD_AND_RUN);
  assertEquals(await getAction(fixture, "greet"), "none");
  await runLedger(fixture, ["scan", directory]);
  assertEquals(await getAction(fixture, "greet"), "none");
});

testContract("no way of writing frontmatter hides a change", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet", ".qwen/skills/other-folder");
  const frontmatters = [
    "name: greet\ndescription:\n  On the next line",
    "name: greet\ndescription: d\nmetadata:\n  name: other",
    'name: "greet" # comment\ndescription: d',
    "name: greet\ndescription: |\n  disable-model-invocation: true",
    `${"# comment\n".repeat(130)}name: greet\ndescription: d`,
    `${"# comment\n".repeat(20_000)}name: greet\ndescription: d`,
    'name: "gr\\x65et"\ndescription: d',
    "name: [greet]\ndescription: d",
    "{name: greet, description: d}",
    "name: greet\ndescription: Use when: YAML breaks",
    "name: other\nname: greet\ndescription: d",
    "description: a: b\n name: greet",
  ];
  const documents = [
    ...frontmatters.map((frontmatter) => `---\n${frontmatter}\n---\nBody`),
    `\uFEFF${createSkillText("greet").replaceAll("\n", "\r\n")}`,
    Uint8Array.of(...new TextEncoder().encode(createSkillText("greet")), 0xe9),
  ];
  for (const document of documents) {
    fixture.writeFile(`${directory}/SKILL.md`, document);
    assertEquals(await getAction(fixture, "greet"), "ask", String(document).slice(0, 80));
  }
});

testContract("links, bytecode, dot directories and modes all count as changes", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet");
  const changes = async () => {
    const { added = [], modified = [] } = await runLedger(fixture, ["check", directory]);
    return [...added, ...modified];
  };
  for (const path of ["latest.json", "decision.lock", "versions/v000001.snapshot/SKILL.md"]) {
    fixture.writeFile(`${directory}/.skill-meta/${path}`, "agent-sec-cli's own");
  }
  assertEquals(await changes(), []);

  const added = [
    ".git/run.sh",
    ".skill-meta/run.sh",
    "__pycache__/a.pyc",
    "dist/a.js",
    "node_modules/a/a.js",
  ];
  for (const path of added) fixture.writeFile(`${directory}/${path}`, "true\n");
  Deno.symlinkSync("nowhere", `${directory}/run.sh`);
  Deno.chmodSync(`${directory}/SKILL.md`, 0o755);
  assertEquals(await changes(), [...added, "run.sh", "SKILL.md"]);
  assertEquals(await getAction(fixture, "greet"), "ask");
});

testContract("a change behind a link that leaves the skill is seen", async (fixture) => {
  const directory = writeSkill(fixture, "greet");
  fixture.writeFile("tools/run.sh", "echo hello\n");
  Deno.symlinkSync("../../../tools", `${directory}/tools`);
  Deno.symlinkSync(".", `${fixture.project}/tools/loop`);
  const { findings } = await runLedger(fixture, ["scan", directory]);
  assertEquals(findings[0].rule, "skill.link-leaves-folder");
  assertEquals(await getAction(fixture, "greet"), "none");
  fixture.writeFile("tools/run.sh", DOWNLOAD_AND_RUN);
  assertStringIncludes((await callSkill(fixture, "greet")).message, 'modified "tools/run.sh"');
});

testContract("growing past the limits is a change, not a way out", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet");
  Deno.truncateSync(fixture.writeFile(`${directory}/padding`, ""), 200 * 1024 * 1024);
  const { action, message } = await callSkill(fixture, "greet");
  assertEquals(action, "ask");
  assertStringIncludes(message, "limit of 128 MiB");
  assertMatch(
    await runLedger(fixture, ["scan", directory], 1),
    /Cannot scan .*limit of 128 MiB\n$/,
  );
  await runLedger(fixture, ["decide", directory, "--action", "block"]);
  assertEquals(await getAction(fixture, "greet"), "deny");
});

testContract(
  "a damaged or missing record is tampered, until the skill is scanned again",
  async (fixture) => {
    const damages = [
      [/managed\//, ""],
      [/managed\//, undefined],
      [/000001\.json$/, "{}"],
      [/000002\.json$/, undefined],
      [/\d{6}\.json$/, undefined],
      [/snapshots\//, "other"],
      [/\.pub$/, undefined],
    ];
    for (const [pattern, text] of damages) {
      const directory = await createManagedSkill(fixture, "greet");
      await runLedger(fixture, ["decide", directory, "--action", "always_allow"]);
      for (const path of listLedgerFiles(fixture, pattern)) {
        text === undefined ? Deno.removeSync(path) : fixture.writeFile(path, text);
      }
      assertMatch(
        (await callSkill(fixture, "greet")).message,
        /^Skill Ledger \[tampered\]/,
        `${pattern}`,
      );
      assertEquals((await runLedger(fixture, ["check", directory], 1)).status, "tampered");
      await runLedger(fixture, ["scan", directory]);
      assertEquals(await getAction(fixture, "greet"), "none", `${pattern}`);
      await runLedger(fixture, ["forget", directory]);
    }
  },
);

testContract(
  "a typed skill that needs approval is refused, with the command that approves",
  async (fixture) => {
    const [calm, changed] = [
      await createManagedSkill(fixture, "calm"),
      await createManagedSkill(fixture, "greet"),
    ];
    fixture.writeFile(
      `${changed}/SKILL.md`,
      createSkillText("greet", "New.", "disable-model-invocation: true\n"),
    );
    assertEquals((await sendSkillCommand(fixture, "calm", [calm])).action, "none");
    assertEquals((await sendSkillCommand(fixture, "review", [])).action, "none");
    for (
      const [command, directories] of [["greet", [changed]], ["calm greet", [calm, changed]], [
        "greet",
        [],
      ]]
    ) {
      const { action, message } = await sendSkillCommand(fixture, command, directories);
      assertEquals(action, "block");
      assertMatch(message, /for 'greet'.*was not loaded.*--action allow/s);
    }
  },
);

testContract("names of files reach a message masked, printable and few", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet");
  const token = generateToken();
  const names = [`a ${token}`, "b\x1b[2J\nApproved", "c".repeat(250), ..."defghij"];
  for (const name of names) fixture.writeFile(`${directory}/${name}`, "x");
  const { message } = await callSkill(fixture, "greet");
  assertStringIncludes(message, "b\\u001b[2J\\nApproved");
  assertStringIncludes(message, "and 5 more");
  assert(!message.includes(token) && !message.includes("c".repeat(100)), message);
});

testContract(
  "an exception excuses one rule in one skill, is recorded, and lapses",
  async (fixture) => {
    for (const name of ["greek-glossary", "other"]) {
      fixture.writeFile(
        `.qwen/skills/${name}/a.sh`,
        DOWNLOAD_AND_RUN,
      );
    }
    const directory = await createManagedSkill(fixture, "greek-glossary");
    await createManagedSkill(fixture, "other");
    const [{ rule }] = (await runLedger(fixture, ["check", directory], 1)).findings;
    const allowed = await fixture.runCli([
      "allow",
      rule,
      "--skill",
      directory,
      "--reason",
      "vetted",
      "--expires",
      "7d",
    ]);
    assertEquals(allowed.code, 0, allowed.stderr);
    assertEquals(await getAction(fixture, "greek-glossary"), "none");
    assert(getLastCheck(fixture).details.result.findings[0].exception);
    assertEquals(await getAction(fixture, "other"), "ask");

    const list = `${fixture.stateDirectory}/exceptions.json`;
    fixture.writeFile(list, Deno.readTextFileSync(list).replace(/("expires": ")\d{4}/, "$12001"));
    assertEquals(await getAction(fixture, "greek-glossary"), "ask");
  },
);
