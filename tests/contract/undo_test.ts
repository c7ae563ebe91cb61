import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { testContract } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import { GitFixture } from "../support/git.ts";
import { createCommandEvent, createStopEvent, loadEvent } from "../support/payloads.ts";

function createProject(fixture, settings = {}) {
  fixture.writeConfig({ "codeScanner.mode": "ask", ...settings });
  const git = new GitFixture(fixture.project);
  git.commitFiles({ "app.js": "committed\n", ".gitignore": ".env\nnode_modules\n" });
  return git;
}

/** Sends `command` to the hook, and returns the question, if any. */
async function getQuestion(fixture, command) {
  const { hookSpecificOutput: output } = await fixture.sendEvent(createCommandEvent(command));
  if (output !== undefined) assertEquals(output.permissionDecision, "ask");
  return output?.permissionDecisionReason;
}

/** Runs `command` in the throw-away project as the host would after an approval. */
async function runCommand(fixture, command) {
  const question = await getQuestion(fixture, command);
  await fixture.runProgram("/bin/bash", ["-c", command]);
  await fixture.sendEvent(loadEvent("PostToolUse-run_shell_command", {
    ...createCommandEvent(command),
    hook_event_name: "PostToolUse",
  }));
  return question;
}

async function listCheckpoints(fixture) {
  return JSON.parse((await fixture.runCli(["undo", "--list", "--format", "json"])).stdout);
}

const readFile = (fixture, path) => Deno.readTextFileSync(`${fixture.project}/${path}`);

testContract("a deleted unversioned file is reported at Stop and restored", async (fixture) => {
  createProject(fixture);
  const path = fixture.writeFile("notes.txt", "my notes\n", 0o640);
  assertEquals(await runCommand(fixture, "rm notes.txt app.js"), undefined);
  const [{ id, command, files }] = await listCheckpoints(fixture);
  assertEquals([command, files], ["rm notes.txt app.js", [path]]);
  assertMatch(
    (await fixture.runCli(["undo", "--list"])).stdout,
    /rm notes.txt app.js +1: notes.txt/,
  );

  const { systemMessage } = await fixture.sendEvent(createStopEvent("Done"));
  assertMatch(
    systemMessage,
    new RegExp(`1 unversioned file was deleted \\(notes.txt\\).* undo ${id}`),
  );
  assertEquals(await fixture.sendEvent(createStopEvent("Done")), {});

  assertEquals((await fixture.runCli(["undo"], { cwd: fixture.bin })).code, 1);
  assertStringIncludes((await fixture.runCli(["undo"])).stdout, "Restored 1 file");
  assertEquals([readFile(fixture, "notes.txt"), Deno.statSync(path).mode & 0o777], [
    "my notes\n",
    0o640,
  ]);
});

testContract("each way to lose uncommitted work can be undone", async (fixture) => {
  const git = createProject(fixture);
  const files = {
    "app.js": "modified\n",
    ".env": "PORT=1\n",
    "a.md": "a\n",
    "b.md": "b\n",
    "book/one.md": "1\n",
  };
  for (
    const command of [
      "mv a.md b.md",
      'for f in *.md; do mv "$f" sorted; done',
      "find . -name '*.md' -exec mv {} sorted \\;",
      "cp a.md .env",
      "echo PORT=2 > .env",
      "rm -rf book",
      "git reset --hard",
      "git clean -fdx",
    ]
  ) {
    git.writeFiles(files);
    Deno.removeSync(fixture.writeFile("sorted", ""));
    await runCommand(fixture, command);
    const { stdout } = await fixture.runCli(["undo"]);
    assertStringIncludes(stdout, "Restored", command);
    for (const [path, text] of Object.entries(files)) {
      if (command.startsWith("mv") && path === "a.md") continue;
      assertEquals(readFile(fixture, path), text, `${command}: ${path}`);
    }
  }
});

testContract("an overwrite by a file tool is undone, and so is the undo", async (fixture) => {
  createProject(fixture);
  const text = `TOKEN=${generateToken()}\n`;
  const file_path = fixture.writeFile("app.js", text);
  await fixture.sendEvent(
    loadEvent("PreToolUse-write_file", { tool_input: { file_path, content: "new\n" } }),
  );
  fixture.writeFile("app.js", "new\n");
  await fixture.runCli(["undo"]);
  assertEquals(readFile(fixture, "app.js"), text);
  await fixture.runCli(["undo"]);
  assertEquals(readFile(fixture, "app.js"), "new\n");

  const copies = Object.entries(fixture.readFiles()).filter(([, stored]) =>
    stored.includes(text.trim())
  );
  assertEquals(copies.map(([path]) => path.includes("/checkpoints/objects/")), [true]);
  for (
    const event of [
      createCommandEvent(`cat '${copies[0][0]}'`),
      createCommandEvent("grep -r TOKEN ~/.qwen/agent-sec/checkpoints"),
      loadEvent("PreToolUse-read_file", { tool_input: { file_path: copies[0][0] } }),
    ]
  ) assert((await fixture.sendEvent(event)).hookSpecificOutput?.permissionDecision);
});

testContract(
  "build output, observed calls and blocked calls get no checkpoint",
  async (fixture) => {
    const git = createProject(fixture);
    git.writeFiles({ "node_modules/a/index.js": "", "notes.txt": "" });
    await getQuestion(fixture, "rm -rf node_modules");
    fixture.writeConfig({});
    await getQuestion(fixture, "rm notes.txt");
    fixture.writeConfig({ "codeScanner.mode": "block" });
    await fixture.sendEvent(createCommandEvent("rm notes.txt; git push -f origin main"));
    assertEquals(await listCheckpoints(fixture), []);
  },
);

testContract(
  "a loss that cannot be saved asks, and says that it cannot be undone",
  async (fixture) => {
    createProject(fixture, { "checkpoints.maxMegabytes": 1 });
    fixture.writeFile("video.raw", new Uint8Array(2 * 1024 * 1024));
    assertMatch(await getQuestion(fixture, "rm video.raw"), /cannot be undone.*more than 1 MB/);
    await fixture.runCli([
      "allow",
      "checkpoint.too-large",
      "--command",
      "rm video.raw",
      "--reason",
      "r",
    ]);
    assertEquals(await getQuestion(fixture, "rm video.raw"), undefined);

    fixture.writeFile("notes.txt", "my notes\n");
    fixture.writeFile(`${fixture.stateDirectory}/checkpoints`, "not a directory");
    assertStringIncludes(await getQuestion(fixture, "rm notes.txt"), "(checkpoint.failed)");
  },
);

testContract(
  "an approved warning is asked again only if the call or the facts change",
  async (fixture) => {
    const examples = { flagged: ["shipit"] };
    createProject(fixture, {
      rules: {
        commands: [
          { id: "team.ship", program: "shipit", summary: "Ships", examples },
          {
            id: "team.wipe",
            program: "wipeit",
            severity: "deny",
            summary: "Wipes",
            examples: { flagged: ["wipeit"] },
          },
        ],
      },
    });
    const command = "shipit; echo new > notes.txt";
    fixture.writeFile("notes.txt", "new\n");
    assert(await getQuestion(fixture, command), "first question");
    assertStringIncludes(await runCommand(fixture, command), "A checkpoint of 1 file was saved");
    assertEquals(await runCommand(fixture, command), undefined);
    assert(await getQuestion(fixture, "shipit now"), "another command");
    const otherSession = await fixture.sendEvent({
      ...createCommandEvent(command),
      session_id: "other",
    });
    assertEquals(otherSession.hookSpecificOutput.permissionDecision, "ask");
    fixture.writeFile("notes.txt", "edited\n");
    assert(await getQuestion(fixture, command), "changed facts");

    fixture.writeFile("ship.sh", "shipit staging\n");
    assert(await runCommand(fixture, "bash ship.sh"), "script");
    assertEquals(await getQuestion(fixture, "bash ship.sh"), undefined);
    fixture.writeFile("ship.sh", "shipit production\n");
    assert(await getQuestion(fixture, "bash ship.sh"), "changed script");

    assert(await runCommand(fixture, "wipeit") && await getQuestion(fixture, "wipeit"));
  },
);

testContract(
  "an edit gets a checkpoint only if it replaces much of an uncommitted file",
  async (fixture) => {
    createProject(fixture);
    const body = "a line of the draft\n".repeat(20);
    const file_path = fixture.writeFile("draft.md", `# Title\n${body}`);
    const sendEdit = (old_string) =>
      fixture.sendEvent(
        loadEvent("PreToolUse-edit", { tool_input: { file_path, old_string, new_string: "" } }),
      );
    await sendEdit("# Title");
    assertEquals(await listCheckpoints(fixture), []);
    await sendEdit(body);
    fixture.writeFile("draft.md", "# Title\n");
    await fixture.runCli(["undo"]);
    assertEquals(readFile(fixture, "draft.md"), `# Title\n${body}`);
  },
);

testContract(
  "a credential in a file's name is restored, and is not printed or logged",
  async (fixture) => {
    createProject(fixture);
    const token = generateToken();
    fixture.writeFile(`${token}.txt`, "kept\n");
    await runCommand(fixture, "rm *.txt");
    const texts = [JSON.stringify(await fixture.sendEvent(createStopEvent("Done")))];
    for (const args of [["--list"], ["--list", "--format", "json"], []]) {
      texts.push((await fixture.runCli(["undo", ...args])).stdout);
    }
    texts.push(Object.values(fixture.readFiles(`${fixture.stateDirectory}/trail`)).join());
    assertEquals(texts.filter((text) => text.includes(token) || !text.includes("[REDACTED_")), []);
    assertEquals(readFile(fixture, `${token}.txt`), "kept\n");
  },
);
