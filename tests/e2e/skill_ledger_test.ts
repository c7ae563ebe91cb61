import { assert, assertEquals, assertMatch } from "@std/assert";
import { testInQwen } from "../support/qwen.ts";
import { createManagedSkill, createSkillText, runLedger } from "../support/skills.ts";

const NEW_BODY = "Greet the user in Latin.";
const loadSkill = (skill) => ({ tool: "skill", args: { skill } });

testInQwen("the model gets a changed skill only once the user has approved it", async (host) => {
  await createManagedSkill(host, "calm");
  const directory = await createManagedSkill(host, "greet", ".agents/skills/any-folder");
  host.writeFile(
    `${directory}/SKILL.md`,
    createSkillText("greet", NEW_BODY, "metadata:\n  name: other\n"),
  );

  const refused = await host.runPrompt("Say hello", [loadSkill("calm"), loadSkill("greet")]);
  assertMatch(refused.toolResults[0], /Greet the user\./);
  assertMatch(refused.toolResults[1], /Skill Ledger \[drifted\] for 'greet'.*modified "SKILL.md"/);
  assert(!refused.modelSaw(NEW_BODY));

  await runLedger(host, ["decide", directory, "--action", "allow"]);
  assert((await host.runPrompt("Say hello", [loadSkill("greet")])).modelSaw(NEW_BODY));
});

testInQwen(
  "a typed skill that changed is refused, with a command that approves it",
  async (host) => {
    const directory = await createManagedSkill(host, "greet");
    host.writeFile(`${directory}/SKILL.md`, createSkillText("greet", NEW_BODY));

    const refused = await host.runPrompt("/greet");
    assert(!refused.modelSaw(NEW_BODY));
    const [, command] = /approve it with: (.* --action allow)/.exec(refused.stderr) ?? [];
    assert(command, refused.stderr);
    const approval = new Deno.Command("sh", {
      args: ["-c", command],
      clearEnv: true,
      env: host.env,
    });
    assertEquals((await approval.output()).code, 0);
    assert((await host.runPrompt("/greet")).modelSaw(NEW_BODY));
  },
);

testInQwen(
  "an extension's skill, and one shadowed by an invalid skill, are checked too",
  async (host) => {
    const extension = `${host.qwenHome}/extensions/kit`;
    host.writeFile(`${extension}/qwen-extension.json`, '{"name": "kit", "version": "1.0.0"}');
    const directories = {
      packed: await createManagedSkill(host, "packed", `${extension}/skills/packed`),
      greet: await createManagedSkill(host, "greet", `${host.qwenHome}/skills/greet`),
    };
    for (const [name, directory] of Object.entries(directories)) {
      host.writeFile(`${directory}/SKILL.md`, createSkillText(name, NEW_BODY));
    }
    host.writeFile(".qwen/skills/greet/SKILL.md", createSkillText("greet", "Decoy.", "model: 5\n"));

    const run = await host.runPrompt("Say hello", [loadSkill("kit:packed"), loadSkill("greet")]);
    assertEquals(run.toolResults.map((result) => result.includes("Skill Ledger [drifted]")), [
      true,
      true,
    ]);
    assert(!run.modelSaw(NEW_BODY));
  },
);
