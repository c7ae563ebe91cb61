import { assertEquals, assertMatch } from "@std/assert";
import { testCompiled } from "../support/contract.ts";
import {
  createManagedSkill,
  createSkillText,
  DOWNLOAD_AND_RUN,
  runLedger,
} from "../support/skills.ts";

const getMode = (path) => Deno.statSync(path).mode & 0o777;

testCompiled("a scanner subset or an empty certificate does not clear a deny", async (fixture) => {
  fixture.writeFile(".qwen/skills/greet/run.sh", DOWNLOAD_AND_RUN);
  const directory = await createManagedSkill(fixture, "greet");
  const commands = [
    ["scan", directory, "--scanners", "static-scanner"],
    ["certify", directory, "--findings", fixture.writeFile("empty.json", "[]")],
  ];
  for (const command of commands) {
    fixture.writeFile(`${directory}/notes.txt`, command[0]);
    assertEquals((await runLedger(fixture, command)).scanStatus, "deny");
  }
});

testCompiled("a certified finding lasts until the file that it names changes", async (fixture) => {
  const directory = await createManagedSkill(fixture, "greet");
  const findings = fixture.writeFile("found.json", '[{"level": "deny", "file": "SKILL.md"}]');
  await runLedger(fixture, ["certify", directory, "--findings", findings]);
  fixture.writeFile(`${directory}/notes.txt`, "unrelated");
  assertEquals((await runLedger(fixture, ["scan", directory])).scanStatus, "deny");
  fixture.writeFile(`${directory}/SKILL.md`, createSkillText("greet", "Fixed."));
  assertEquals((await runLedger(fixture, ["scan", directory])).scanStatus, "pass");
});

testCompiled("rollback never widens the permissions of a file or a directory", async (fixture) => {
  const directory = `${fixture.project}/.qwen/skills/greet`;
  const modes = { "key.txt": 0o600, "run.sh": 0o700, "private/a.txt": 0o644, "b.txt": 0o644 };
  for (const [path, mode] of Object.entries(modes)) {
    fixture.writeFile(`${directory}/${path}`, "true", mode);
  }
  Deno.chmodSync(`${directory}/private`, 0o700);
  await createManagedSkill(fixture, "greet");
  for (const path of ["key.txt", "private"]) {
    Deno.removeSync(`${directory}/${path}`, { recursive: true });
  }
  fixture.writeFile(`${directory}/run.sh`, "false", 0o644);
  fixture.writeFile(`${directory}/b.txt`, "false", 0o600);
  await runLedger(fixture, ["decide", directory, "--action", "rollback"]);
  const expected = { ...modes, "b.txt": 0o600, private: 0o700 };
  for (const [path, mode] of Object.entries(expected)) {
    assertEquals(getMode(`${directory}/${path}`), mode, path);
  }
});

testCompiled("rollback leaves .git alone, and approves no new script in it", async (fixture) => {
  const reference = fixture.writeFile(".qwen/skills/greet/.git/refs/heads/main", "first");
  const directory = await createManagedSkill(fixture, "greet");
  const rollBack = (exitCode = 0) =>
    runLedger(fixture, ["decide", directory, "--action", "rollback"], exitCode);
  fixture.writeFile(reference, "second");
  fixture.writeFile(`${directory}/.git/objects/ab/cd`, "commit");
  assertMatch(await rollBack(1), /no other version/);

  const expectedFiles = fixture.readFiles(directory);
  fixture.writeFile(`${directory}/SKILL.md`, createSkillText("greet", "Changed."));
  assertEquals((await rollBack()).userDecision.action, "rollback");
  assertEquals(fixture.readFiles(directory), expectedFiles);

  fixture.writeFile(`${directory}/SKILL.md`, createSkillText("greet", "Changed."));
  fixture.writeFile(`${directory}/.git/hooks/post-merge`, DOWNLOAD_AND_RUN);
  const { currentStatus, userDecision } = await rollBack();
  assertEquals([currentStatus, userDecision], ["deny", null]);
});
