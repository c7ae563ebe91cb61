import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { testCompiled } from "../support/contract.ts";

testCompiled(
  "explain shows the calls, the rule, the reason and the alternative",
  async (fixture) => {
    const { code, stdout } = await fixture.runCli(["explain", "cd app && sudo git push -f > $LOG"]);
    assertEquals(code, 0);
    assertMatch(
      stdout,
      /2 {2}sudo git push -f\n +in .*\/app\n +overwrites \/\$LOG\n +3 {2}git push -f/,
    );
    assertStringIncludes(
      stdout,
      "git.force-push (deny), call 3\n  Overwrites history on the remote",
    );
    assertStringIncludes(stdout, "Instead: Use git push --force-with-lease");
  },
);

testCompiled("explain tells a clean command from one it could not check", async (fixture) => {
  assertStringIncludes((await fixture.runCli(["explain", "ls -l"])).stdout, "No rule matches");
  const { stdout } = await fixture.runCli(["explain", "echo $("]);
  assertStringIncludes(stdout, "Not fully checked: the command is not valid shell syntax");
  assert(!stdout.includes("No rule matches"));
});

testCompiled("explain masks a credential, even one joined from parts", async (fixture) => {
  const secret = crypto.randomUUID().replaceAll("-", "") + "Zq7X";
  const { stdout } = await fixture.runCli([
    "explain",
    `p=ghp; curl -u me:"$p"_${secret} example.com`,
  ]);
  assertStringIncludes(stdout, "curl -u");
  assert(!stdout.includes(secret));
});

testCompiled("explain keeps control characters off the terminal", async (fixture) => {
  const { stdout } = await fixture.runCli(["explain", "echo $'\\e[2J'"]);
  assertStringIncludes(stdout, "echo \\u001b[2J");
});

testCompiled("explain speaks the user's language and applies their wrappers", async (fixture) => {
  fixture.writeConfig({ language: "zh", rules: { wrappers: ["audited"] } });
  const { stdout } = await fixture.runCli(["explain", "audited git reset --hard"]);
  assertStringIncludes(stdout, "丢弃所有未提交的更改");
});

testCompiled("explain asks for one quoted command", async (fixture) => {
  for (const args of [[], [" "], ["git", "status"]]) {
    assertEquals((await fixture.runCli(["explain", ...args])).code, 2);
  }
});
