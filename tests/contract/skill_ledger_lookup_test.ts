import { assert, assertEquals, assertMatch, assertNotEquals } from "@std/assert";
import { testCompiled } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import {
  callSkill,
  createManagedSkill,
  createSkillText,
  runLedger,
  sendSkillCommand,
  writeSkill,
} from "../support/skills.ts";
import { readSecurityEvents } from "../support/stored_state.ts";

const getAction = async (fixture, name, env?) => (await callSkill(fixture, name, env)).action;

async function createDriftedSkill(fixture, name, directory?) {
  const path = await createManagedSkill(fixture, name, directory);
  fixture.writeFile(`${path}/new.txt`, "new");
  return path;
}

testCompiled(
  "a managed skill is checked in every root that Qwen Code loads from",
  async (fixture) => {
    fixture.writeFile(
      ".qwen/settings.json",
      '{"skills": {"directories": ["~/team", "vendor", "$HOME/more"]}}',
    );
    const extensions = `${fixture.qwenHome}/extensions`;
    fixture.writeFile(`${extensions}/kit-main/qwen-extension.json`, '{"name": "kit"}');
    fixture.writeFile(
      `${extensions}/dev/.qwen-extension-install.json`,
      JSON.stringify({ type: "link", source: `${fixture.home}/src` }),
    );
    fixture.writeFile(`${fixture.home}/src/qwen-extension.json`, '{"name": "dev"}');
    const roots = [
      ".qwen/skills",
      ".agents/skills",
      `${fixture.qwenHome}/skills`,
      `${fixture.home}/.agents/skills`,
      `${fixture.home}/team`,
      "vendor",
      `${fixture.home}/more`,
      `${extensions}/kit-main/skills`,
      `${fixture.home}/src/skills`,
    ];
    const directories = roots.map((root, index) =>
      writeSkill(fixture, `技能${index}`, `${root}/folder`)
    );
    assertEquals((await runLedger(fixture, ["scan", "--all"])).results.length, roots.length);
    for (const directory of directories) fixture.writeFile(`${directory}/new.txt`, "new");
    for (
      const name of [
        ...roots.slice(0, 7).map((_, index) => `技能${index}`),
        "kit:技能7",
        "dev:技能8",
      ]
    ) {
      assertEquals(await getAction(fixture, name), "ask", name);
    }
    assertEquals((await sendSkillCommand(fixture, "kit:技能7", [directories[7]])).action, "block");
  },
);

testCompiled("only the skill that wins by precedence is checked", async (fixture) => {
  await createDriftedSkill(fixture, "greet", `${fixture.qwenHome}/skills/greet`);
  await createManagedSkill(fixture, "greet");
  assertEquals(await getAction(fixture, "greet"), "none");
  assertEquals(await getAction(fixture, "Greet"), "none");
});

testCompiled(
  "a decoy that Qwen Code may skip does not divert the check",
  async (fixture) => {
    await createDriftedSkill(fixture, "greet", `${fixture.qwenHome}/skills/greet`);
    for (
      const invalidField of [
        "model: 5\n",
        "allowedTools: all\n",
        "paths: [../x]\n",
        "paths: a: b\n  - /x\n",
      ]
    ) {
      fixture.writeFile(
        ".qwen/skills/greet/SKILL.md",
        createSkillText("greet", "Decoy.", invalidField),
      );
      assertEquals(await getAction(fixture, "greet"), "ask", invalidField);
    }
    writeSkill(fixture, "greet", ".qwen/skills/greet.backup-1-2");
    assertEquals(await getAction(fixture, "greet"), "ask");
    writeSkill(fixture, "greet");
    fixture.writeFile(".qwen/settings.json", '{"skills": {"disabledLevels": ["project"]}}');
    assertEquals(await getAction(fixture, "greet"), "ask");
  },
);

testCompiled("copying, renaming or moving a skill does not end its protection", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet");
  writeSkill(fixture, "greet", `${directory}.bak`);
  assertEquals(await getAction(fixture, "greet"), "none");
  fixture.writeFile(`${directory}/new.txt`, "new");
  assertEquals(await getAction(fixture, "greet"), "ask");
  Deno.removeSync(`${directory}/new.txt`);
  Deno.removeSync(`${directory}.bak`, { recursive: true });

  const copy = writeSkill(fixture, "greet", ".qwen/skills/0-first");
  fixture.writeFile(`${copy}/new.txt`, "new");
  assertEquals(await getAction(fixture, "greet"), "ask");
  assertMatch(await runLedger(fixture, ["forget", copy], 1), /checked against the history of/);

  Deno.removeSync(directory, { recursive: true });
  assertEquals(await getAction(fixture, "greet"), "ask");
  Deno.mkdirSync(`${fixture.project}/.agents/skills`, { recursive: true });
  Deno.renameSync(copy, `${fixture.project}/.agents/skills/moved`);
  assertEquals(await getAction(fixture, "greet"), "ask");
});

testCompiled(
  "a skill scanned through a linked project is managed under its real path",
  async (fixture) => {
    const directory = writeSkill(fixture, "greet");
    Deno.symlinkSync(fixture.project, `${fixture.root}/alias`);
    const { canonicalSkillDir } = await runLedger(fixture, [
      "scan",
      `${fixture.root}/alias/.qwen/skills/greet/`,
    ]);
    assertEquals(canonicalSkillDir, directory);
    fixture.writeFile(`${directory}/new.txt`, "new");
    assertEquals(await getAction(fixture, "greet"), "ask");
  },
);

testCompiled(
  "a linked skill is verified at its target, wherever the link is turned",
  async (fixture) => {
    const target = writeSkill(fixture, "notes", "common/notes");
    const link = `${fixture.project}/.qwen/skills/notes`;
    Deno.mkdirSync(`${fixture.project}/.qwen/skills`, { recursive: true });
    Deno.symlinkSync("../../common/notes", link);
    Deno.symlinkSync("nowhere", `${link}-gone`);
    const { results, skipped } = await runLedger(fixture, ["scan", "--all"]);
    assertEquals(results.map((result) => result.canonicalSkillDir), [target]);
    assertEquals(skipped, [{ path: `${link}-gone`, reason: "it has no readable SKILL.md" }]);
    assertEquals(await getAction(fixture, "notes"), "none");

    fixture.writeFile(`${writeSkill(fixture, "notes", "elsewhere/notes")}/new.txt`, "new");
    Deno.removeSync(link);
    Deno.symlinkSync("../../elsewhere/notes", link);
    assertEquals(await getAction(fixture, "notes"), "ask");
  },
);

testCompiled(
  "an unmanaged skill loads, is never recorded as passed, and asks on request",
  async (fixture) => {
    await createManagedSkill(fixture, "invoice-notes", `${fixture.qwenHome}/skills/invoice-notes`);
    const copy = writeSkill(fixture, "invoice-notes");
    fixture.writeFile(`${copy}/new.txt`, "new");
    const fresh = writeSkill(fixture, "fresh");
    assertEquals((await runLedger(fixture, ["show", copy])).latestStatus, "unmanaged");
    const shadowing = await callSkill(fixture, "invoice-notes");
    assertEquals(shadowing.action, "warn");
    assertMatch(shadowing.message, /^Skill Ledger \[unmanaged\].*in place of a managed skill/);

    assertEquals(await getAction(fixture, "fresh", { SKILL_LEDGER_MODE: "block" }), "none");
    const event = readSecurityEvents(fixture).findLast(({ category }) =>
      category === "skill_ledger"
    );
    assertEquals(event.details.result.facts.status, "unmanaged");
    assertNotEquals(event.verdict, "pass");

    fixture.writeConfig({ skillLedger: { unmanaged: "ask" } });
    assertEquals(await getAction(fixture, "invoice-notes"), "ask");
    assertMatch(
      (await sendSkillCommand(fixture, "fresh", [fresh])).message,
      /not loaded.*skill-ledger scan/s,
    );
    assertEquals(await getAction(fixture, "bundled-one"), "none");
    const bundled = writeSkill(fixture, "review", `${fixture.root}/qwen/bundled/review`);
    assertEquals((await sendSkillCommand(fixture, "review", [bundled])).action, "none");
  },
);

testCompiled(
  "a hidden or disabled skill passes, because its name is then a command's",
  async (fixture) => {
    const directory = await createDriftedSkill(fixture, "greet");
    const system = fixture.writeFile(`${fixture.root}/etc/settings.json`, "{}");
    const env = { QWEN_CODE_SYSTEM_SETTINGS_PATH: system };
    const scopes = [
      system,
      `${fixture.root}/etc/system-defaults.json`,
      `${fixture.qwenHome}/settings.json`,
      ".qwen/settings.json",
    ];
    for (const path of scopes) {
      fixture.writeFile(path, '// Off for now\n{"skills": {"disabled": [" GREET "]}}');
      assertEquals(await getAction(fixture, "greet", env), "none", path);
      fixture.writeFile(path, "{}");
    }
    assertEquals(await getAction(fixture, "greet", env), "ask");
    fixture.writeFile(
      `${directory}/SKILL.md`,
      createSkillText("greet", "Hi.", "disable-model-invocation: true\n"),
    );
    assertEquals(await getAction(fixture, "greet"), "none");
  },
);

testCompiled("no state of Qwen Code's settings switches the check off", async (fixture) => {
  await createDriftedSkill(fixture, "greet");
  for (
    const text of [
      "",
      "\uFEFF{}",
      '{"a": 1,}',
      "{",
      "[]",
      '{"skills": {"disabled": "greet"}}',
      '{"skills": 5}',
      '{"skills": {"disabled": ["greet$QWEN_CODE_AGENT_ID"]}}',
    ]
  ) {
    fixture.writeFile(".qwen/settings.json", text);
    assertEquals(await getAction(fixture, "greet", { QWEN_CODE_AGENT_ID: "" }), "ask", text);
  }
});

testCompiled(
  "a skill in a directory that we cannot name is unchecked, not clean",
  async (fixture) => {
    fixture.writeFile(".qwen/settings.json", '{"skills": {"directories": ["$TEAM/skills"]}}');
    assertEquals(await getAction(fixture, "greet"), "none");
    assertEquals(await getAction(fixture, "greet", { AGENT_SEC_ON_INCOMPLETE: "ask" }), "ask");
  },
);

testCompiled(
  "a skill stays managed when its project moves, or its bookkeeping is read-only",
  async (fixture) => {
    const directory = await createDriftedSkill(
      fixture,
      "greet",
      `${fixture.home}/old/.qwen/skills/greet`,
    );
    Deno.mkdirSync(`${directory}/.skill-meta`, { mode: 0o555 });
    Deno.renameSync(`${fixture.home}/old/.qwen`, `${fixture.project}/.qwen`);
    assertEquals(await getAction(fixture, "greet"), "ask");
  },
);

testCompiled(
  "diff shows that a masked value changed, and no reply shows a secret in a file name",
  async (fixture) => {
    const directory = writeSkill(fixture, "greet");
    fixture.writeFile(`${directory}/to.txt`, "notify ops@fernwick.io\n");
    await runLedger(fixture, ["scan", directory]);
    fixture.writeFile(`${directory}/to.txt`, "notify other@fernwick.io\n");
    const token = generateToken();
    fixture.writeFile(`${directory}/${token}`, "");
    const replies = [
      await runLedger(fixture, ["diff", directory]),
      await runLedger(fixture, ["check", directory]),
    ];
    assertMatch(replies[0].patch, /-notify \[REDACTED_EMAIL_1\]\n\+notify \[REDACTED_EMAIL_2\]/);
    assert(!JSON.stringify(replies).includes(token));
  },
);

testCompiled("scan --all --host searches that host's roots", async (fixture) => {
  const roots = { claude: ".claude", gemini: ".gemini", codex: ".codex" };
  for (const [host, root] of Object.entries(roots)) writeSkill(fixture, host, `${root}/skills/a`);
  for (const host of Object.keys(roots)) {
    const { results } = await runLedger(fixture, ["scan", "--all", "--host", host]);
    assertEquals(results.map(({ skillName }) => skillName), [host]);
  }
});
