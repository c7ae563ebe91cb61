import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { generateToken } from "../support/credentials.ts";
import { GitFixture } from "../support/git.ts";
import { testInQwen } from "../support/qwen.ts";
import { runShell } from "../support/scripted_model.ts";

testInQwen(
  "a commit that would add a token does not run, and one without it does",
  async (host) => {
    host.writeConfig({ profile: "protect" });
    const git = new GitFixture(host.project);
    const token = generateToken();
    git.writeFiles({ "settings.py": `TOKEN = "${token}"`, "notes.txt": "Buy milk" });
    const commit = "git -c user.name=Test -c user.email=test@example.com commit -m Add";
    const run = await host.runPrompt("Commit my work", [
      runShell(`git add -A && ${commit}`),
      runShell(`git add notes.txt && ${commit}`),
      "Done",
    ]);
    const requests = JSON.stringify(run.requests);
    assertStringIncludes(requests, "settings.py:1 would be committed");
    assert(!requests.includes(token));
    assertEquals(git.runGit("ls-files"), "notes.txt\n");
    assertEquals(git.runGit("rev-list", "--count", "HEAD"), "1\n");
  },
);
