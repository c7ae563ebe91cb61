import { createHmac } from "node:crypto";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { testCompiled } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import { createCommandEvent, createPromptEvent, createStopEvent } from "../support/payloads.ts";
import { readSecurityEvents, readStoredText } from "../support/stored_state.ts";

const env = { CODE_SCANNER_MODE: "block", PII_CHECKER_MODE: "block" };
const isStopped = async (fixture, event, call) =>
  Object.keys(await fixture.sendEvent(event, { env, ...call })).length > 0;

async function getFirstRule(fixture, command) {
  return JSON.parse((await fixture.runCli(["scan-code", "--code", command])).stdout).findings[0]
    .rule_id;
}

testCompiled(
  "an exception covers one rule and one command, is audited, and can be removed",
  async (fixture) => {
    const command = "git push -f origin spike";
    await fixture.runCli([
      "allow",
      await getFirstRule(fixture, command),
      "--command",
      command,
      "--reason",
      "my own branch",
    ]);
    assert(!await isStopped(fixture, createCommandEvent(command)));
    assert(await isStopped(fixture, createCommandEvent("git push -f origin main")));

    const [{ id, reason }] = JSON.parse(
      (await fixture.runCli(["allow", "list", "--output", "json"])).stdout,
    );
    assertEquals(reason, "my own branch");
    assertEquals(
      readSecurityEvents(fixture, "code_scan")[1].details.result.findings[0].exception,
      id,
    );
    assertEquals((await fixture.runCli(["allow", "remove", id])).code, 0);
    assert(await isStopped(fixture, createCommandEvent(command)));
    assertEquals(
      readSecurityEvents(fixture, "exception").map((event) => event.details.result.facts.change),
      ["added", "removed"],
    );
  },
);

testCompiled("an exception for a value stores no trace of it", async (fixture) => {
  const token = generateToken();
  const added = await fixture.runCli([
    "allow",
    "api_key",
    "--value",
    "-",
    "--reason",
    `revoked: ${token}`,
  ], { stdin: `${token}\n` });
  assertEquals(added.code, 0);
  assert(!await isStopped(fixture, createPromptEvent(`use ${token}`)));
  assert(await isStopped(fixture, createPromptEvent(`use ${token} or ${generateToken()}`)));
  assert(!(readStoredText(fixture) + added.stdout).includes(token.slice(4, 16)));
});

testCompiled(
  "an exception for a project holds there only, for its rule only, and lapses",
  async (fixture) => {
    const reset = createCommandEvent("git reset --hard");
    await fixture.runCli([
      "allow",
      await getFirstRule(fixture, "git reset --hard"),
      "--project",
      ".",
      "--reason",
      "scratch",
      "--expires",
      "7d",
    ]);
    assert(!await isStopped(fixture, reset));
    assert(await isStopped(fixture, createCommandEvent("git reset --hard; git push -f")));
    Deno.mkdirSync(`${fixture.project}2`);
    assert(await isStopped(fixture, reset, { cwd: `${fixture.project}2` }));

    const path = `${fixture.stateDirectory}/exceptions.json`;
    fixture.writeFile(
      path,
      Deno.readTextFileSync(path).replace(/"expires": "\d{4}/, '"expires": "2001'),
    );
    assert(await isStopped(fixture, reset));
    assertStringIncludes((await fixture.runCli(["allow", "list"])).stdout, "expired");
  },
);

testCompiled(
  "an exception that could never apply is refused, and a damaged list is left alone",
  async (fixture) => {
    const getAllowError = async (...args) => (await fixture.runCli(["allow", ...args])).stderr;
    assertStringIncludes(
      await getAllowError("emial", "--value", "a", "--reason", "r"),
      "the nearest is email",
    );
    assertStringIncludes(
      await getAllowError("email", "--command", "ls", "--reason", "r"),
      "only with --value",
    );
    assertStringIncludes(await getAllowError("email", "--value", "a"), "--reason");
    for (const expires of ["01/02/2099", "2099-02-30"]) {
      assertStringIncludes(
        await getAllowError("email", "--value", "a", "--reason", "r", "--expires", expires),
        "--expires must be",
      );
    }
    const path = fixture.writeFile(`${fixture.stateDirectory}/exceptions.json`, "{ cut");
    assertStringIncludes(
      await getAllowError("email", "--value", "a", "--reason", "r"),
      "Cannot read",
    );
    assertEquals(Deno.readTextFileSync(path), "{ cut");
    assert(await isStopped(fixture, createCommandEvent("git push -f")));
  },
);

testCompiled("allow refuses a command, value or project that would not match", async (fixture) => {
  const addException = (...args) => fixture.runCli(["allow", ...args, "--reason", "r"]);
  for (
    const [expected, ...args] of [
      ["below the file system's root", "git.force-push", "--project", "/"],
      ["not a wildcard", "git.force-push", "--command", "git push -f origin *"],
      ["does not flag that command", "git.force-push", "--command", "git push"],
      ["not a wildcard", "email", "--value", "*@fernwick.io"],
      ["masked form", "api_key", "--value", "[REDACTED_API_KEY]"],
      ["only a part", "api_key", "--value", `GITHUB_TOKEN=${generateToken()}`],
      ["only with --path or --project", "INJ-001", "--command", "ls"],
    ]
  ) {
    const { code, stdout, stderr } = await addException(...args);
    assertEquals([code, stdout], [1, ""]);
    assertStringIncludes(stderr, expected);
  }

  const glob = "rm -rf ~/Documents/*";
  assertEquals((await addException(await getFirstRule(fixture, glob), "--command", glob)).code, 0);
  assert(!await isStopped(fixture, createCommandEvent(glob)));
  const literal = "git push -f origin refs/heads/*";
  await addException("git.force-push", "--command", literal, "--force");
  assert(!await isStopped(fixture, createCommandEvent(literal)));
});

testCompiled(
  "a lost key is reported, and restoring it restores the exceptions",
  async (fixture) => {
    const command = "git push -f origin spike";
    const addException = (scope, subject) =>
      fixture.runCli(["allow", "git.force-push", scope, subject, "--reason", "r"]);
    await addException("--command", command);
    const keyPath = `${fixture.stateDirectory}/exceptions.key`;
    const key = Deno.readTextFileSync(keyPath);

    Deno.removeSync(keyPath);
    const expected = "exceptions.key is missing or empty, so 1 command or value exception";
    assertStringIncludes((await addException("--command", "git push -f")).stderr, expected);
    assertStringIncludes((await addException("--project", fixture.bin)).stderr, expected);
    assertStringIncludes((await fixture.runCli(["allow", "list"])).stderr, expected);
    assertStringIncludes((await fixture.runCli(["doctor"])).stdout, expected);
    assertStringIncludes(
      (await fixture.sendEvent(createStopEvent("Done"))).systemMessage,
      expected,
    );
    assert(!(keyPath in fixture.readFiles()));

    fixture.writeFile(keyPath, new Uint8Array([0xff, 0x00]));
    assert(await isStopped(fixture, createCommandEvent(command)));
    assertStringIncludes((await fixture.runCli(["allow", "prune"])).stderr, "not valid UTF-8");

    fixture.writeFile(keyPath, `\uFEFF${key}\r\n`);
    assert(!await isStopped(fixture, createCommandEvent(command)));

    fixture.writeFile(keyPath, "0".repeat(64));
    assertStringIncludes((await fixture.runCli(["allow", "list"])).stderr, "was replaced");
    assertStringIncludes((await fixture.runCli(["allow", "prune"])).stdout, command);
    const { code, stdout } = await fixture.runCli(["allow", "list", "--output", "json"]);
    assertEquals([code, JSON.parse(stdout).map(({ scope }) => scope)], [0, ["project"]]);
  },
);

testCompiled("2,000 findings are matched against 1,000 value exceptions", async (fixture) => {
  const tokens = Array.from({ length: 2000 }, generateToken);
  const key = "5".repeat(64);
  const exceptions = tokens.slice(0, 1000).map((token, index) => ({
    id: String(index),
    rule: "api_key",
    scope: "value",
    match: createHmac("sha256", key).update(token).digest("hex"),
    shown: "",
    reason: "r",
  }));
  fixture.writeFile(`${fixture.stateDirectory}/exceptions.key`, key);
  fixture.writeFile(
    `${fixture.stateDirectory}/exceptions.json`,
    JSON.stringify({ version: 1, exceptions }),
  );
  assert(!await isStopped(fixture, createPromptEvent(tokens.slice(0, 1000).join("\n"))));
  assert(await isStopped(fixture, createPromptEvent(tokens.join("\n"))));
});

testCompiled("the user's own patterns, command rules and wrappers apply", async (fixture) => {
  fixture.writeConfig({
    rules: {
      patterns: [{
        id: "team.badge",
        pattern: "BADGE-\\d{6}",
        severity: "Deny",
        examples: { flagged: ["BADGE-123456"], clean: ["BADGE-1"] },
      }],
      commands: [{
        id: "team.deploy",
        program: "shipit",
        subcommand: "release",
        argument: "^prod",
        summary: "Releases to production",
        examples: { flagged: ["shipit release prod"], clean: ["shipit release staging"] },
      }],
      wrappers: ["viaproxy"],
    },
  });
  assert(await isStopped(fixture, createPromptEvent("I am BADGE-654321")));
  assert(!readStoredText(fixture).includes("654321"));
  assertStringIncludes(
    (await fixture.sendEvent(createCommandEvent("sudo shipit release prod-eu"), { env }))
      .stopReason,
    "(team.deploy): Releases",
  );
  assert(await isStopped(fixture, createCommandEvent("viaproxy git push -f")));
  assertEquals(await fixture.sendEvent(createStopEvent("Done")), {});
});

testCompiled(
  "an own rule that fails its examples is reported, and a hostile pattern cannot stall a scan",
  async (fixture) => {
    fixture.writeConfig({
      rules: {
        patterns: [
          { id: "team.wide", pattern: "\\d+", examples: { flagged: "1", clean: ["a", "b2"] } },
          { id: "team.peek", pattern: "(a)\\1", examples: { flagged: "aa" } },
          { id: "team.nested", pattern: "(z+)+!", examples: { flagged: "zz!" } },
        ],
      },
    });
    const { stderr } = await fixture.runCli(["config"]);
    assertStringIncludes(stderr, 'Cannot load rule "team.wide": clean example 2 matches');
    assertStringIncludes(stderr, 'Cannot load rule "team.peek": "pattern" is not RE2 syntax');
    assertEquals(await fixture.sendEvent(createPromptEvent("z".repeat(50_000)), { env }), {});
    assertStringIncludes(
      (await fixture.sendEvent(createStopEvent("Done"))).systemMessage,
      "team.wide",
    );
  },
);

testCompiled(
  "text too large for the user's patterns is unchecked, and built-in rules still apply",
  async (fixture) => {
    fixture.writeConfig({
      rules: { patterns: [{ id: "team.badge", pattern: "B-\\d+", examples: { flagged: "B-1" } }] },
    });
    assert(
      await isStopped(fixture, createPromptEvent(`${"word ".repeat(900_000)}${generateToken()}`)),
    );
    assertStringIncludes(
      readSecurityEvents(fixture, "pii_scan")[0].details.result.incomplete,
      "your own patterns",
    );
  },
);
