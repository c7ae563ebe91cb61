import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { testContract } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import { GitFixture } from "../support/git.ts";
import { createCommandEvent } from "../support/payloads.ts";
import { readStoredText } from "../support/stored_state.ts";

async function getReason(fixture, command, mode = "ask") {
  const env = { CODE_SCANNER_MODE: mode };
  const response = await fixture.sendEvent(createCommandEvent(command), { env });
  return response.hookSpecificOutput?.permissionDecisionReason ?? "";
}

/** Asserts, for each command, the locations of the credentials that the question names. */
async function assertLocations(fixture, locationsByCommand) {
  for (const [command, expected] of Object.entries(locationsByCommand)) {
    const actual = (await getReason(fixture, command)).match(/\S+:\d+(?= would be)/g) ?? [];
    assertEquals(actual.sort(), expected, command);
  }
}

testContract("a commit asks if it would add a credential", async (fixture) => {
  const git = new GitFixture(fixture.project);
  const [committed, token] = [generateToken(), generateToken()];
  git.commitFiles({ ".gitignore": "ignored", "old": committed, "src/edited": "" });
  git.writeFiles({ "old": `\n${committed}`, "src/edited": token, "staged": `\n${token}` });
  git.writeFiles({ "new": token, "ignored": token, "fixture": "password = 'Password123!'" });
  git.runGit("add", "staged", "old", "fixture");
  await assertLocations(fixture, {
    "git commit -m 'Add -a'": ["staged:2"],
    "git commit -am Add": ["src/edited:1", "staged:2"],
    "git add -A && git commit -m Add": ["new:1", "src/edited:1", "staged:2"],
    "git add -f ignored && git commit -m Add -- ignored": ["ignored:1"],
    "git -C src commit -m Add edited": ["src/edited:1"],
    "git restore --staged staged && git commit -m Add": [],
    "git commit --dry-run; git log --grep commit": [],
  });

  const reason = await getReason(fixture, "git commit -m Add", "block");
  assertStringIncludes(reason, "allow github.token --path");
  assert(!(reason + readStoredText(fixture)).includes(token));
  await fixture.runCli(["allow", "github.token", "--path", "staged", "--reason", "fixture"]);
  assertEquals(await getReason(fixture, "git commit -m Add"), "");
});

testContract("the first commit of a new repository is checked", async (fixture) => {
  fixture.writeFile(".gitignore", "ignored");
  for (const path of ["ignored", "src/new"]) fixture.writeFile(path, generateToken());
  await assertLocations(fixture, { "git init && git add . && git commit -m Add": ["src/new:1"] });
});

testContract("a push asks if an unpushed commit holds a credential", async (fixture) => {
  const git = new GitFixture(fixture.project);
  git.commitFiles({ "pushed": generateToken() });
  git.runGit("update-ref", "refs/remotes/origin/main", "HEAD");
  git.runGit("switch", "--create", "topic");
  git.commitFiles({ "removed": generateToken() });
  git.commitFiles({ "removed": "" });
  await assertLocations(fixture, {
    "git push": ["removed:1"],
    "git push -u origin topic:review": ["removed:1"],
    "git switch -c other && git push origin other": ["removed:1"],
    "gh repo create shop --private --source . --push": ["removed:1"],
    "git push origin main": [],
  });
});
