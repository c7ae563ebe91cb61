import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { testContract } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import { createCommandEvent, loadEvent } from "../support/payloads.ts";
import { readSecurityEvents, readStoredText } from "../support/stored_state.ts";

const inMode = (mode) => ({ env: { CODE_SCANNER_MODE: mode } });
const decisionOf = (response) => response.hookSpecificOutput?.permissionDecision;
const reasonOf = (response) => response.hookSpecificOutput.permissionDecisionReason;

testContract("each mode and alias gives its decision on a destructive command", async (fixture) => {
  const decisions = {
    observe: undefined,
    debug: undefined,
    ask: "ask",
    block: "deny",
    " Deny ": "deny",
  };
  for (const [mode, decision] of Object.entries(decisions)) {
    assertEquals(
      decisionOf(await fixture.sendEvent(createCommandEvent("git push -f"), inMode(mode))),
      decision,
      mode,
    );
  }
  assertEquals(await fixture.sendEvent(createCommandEvent("git status"), inMode("block")), {});
});

testContract(
  "a refusal gives the outcome, the rule and a safer way, and survives a later allow",
  async (fixture) => {
    const response = await fixture.sendEvent(
      loadEvent("PreToolUse-monitor", { tool_input: { command: "git push -f" } }),
      inMode("block"),
    );
    assertEquals(response.continue, false);
    assertMatch(reasonOf(response), /^Command not run \(git\.[\w-]+\): .+\n.*--force-with-lease/);
  },
);

testContract(
  "a question also reads as a refusal, for runs where nobody can answer",
  async (fixture) => {
    const reason = reasonOf(
      await fixture.sendEvent(createCommandEvent("git branch -D spike"), inMode("ask")),
    );
    assertMatch(reason, /^Command needs approval/);
    assertStringIncludes(reason, "it did not run: do not retry");
  },
);

testContract(
  "an invalid mode observes, with a bounded diagnostic that quotes no secret",
  async (fixture) => {
    const token = generateToken();
    const warned = await fixture.runHook([], createCommandEvent("git push -f"), inMode("warn"));
    assertEquals(warned.response, {});
    assertStringIncludes(warned.stderr, 'CODE_SCANNER_MODE has the invalid value "warn"');
    const { stderr } = await fixture.runHook(
      [],
      createCommandEvent("ls"),
      inMode(token.repeat(50)),
    );
    assert(stderr.length < 200 && !stderr.includes(token.slice(4, 12)));
  },
);

testContract(
  "the strictest hook wins, and only what happened is said and recorded",
  async (fixture) => {
    const token = generateToken();
    const env = { CODE_SCANNER_MODE: "ask", PII_CHECKER_MODE: "block" };
    const response = await fixture.sendEvent(createCommandEvent(`git push -f; echo ${token}`), {
      env,
    });
    assertEquals(decisionOf(response), "deny");
    assert(!reasonOf(response).includes("approval"));
    assertEquals(readSecurityEvents(fixture).map((event) => [event.category, event.action]), [[
      "code_scan",
      "none",
    ], ["pii_scan", "block"]]);
    assertEquals(
      readSecurityEvents(fixture)[0].details.request.subject,
      "git push -f; echo [REDACTED_API_KEY]",
    );
    assert(!readStoredText(fixture).includes(token));
  },
);

testContract("a command is evaluated in the directory that the call names", async (fixture) => {
  const removeIn = (directory) =>
    loadEvent("PreToolUse-run_shell_command", { tool_input: { command: "rm -rf *", directory } });
  assertEquals(
    await fixture.sendEvent(removeIn(`${fixture.project}/node_modules`), inMode("block")),
    {},
  );
  assertEquals(
    decisionOf(await fixture.sendEvent(removeIn(fixture.home), inMode("block"))),
    "deny",
  );
});

testContract("the agent cannot lift its own guard by a command or a file tool", async (fixture) => {
  const write = (file_path, content) =>
    loadEvent("PreToolUse-write_file", { tool_input: { file_path, content } });
  const guarded = [
    createCommandEvent("qwen extensions disable agent-sec"),
    createCommandEvent("agent-sec config set profile observe"),
    createCommandEvent("agent-sec-cli skill-ledger decide . --action always_allow"),
    write(`${fixture.stateDirectory}/config.jsonc`, "{}"),
    write(`${fixture.project}/.qwen/settings.json`, '{"disableAllHooks": true}'),
    write(`${fixture.project}/.env`, "QWEN_CODE_SAFE_MODE=1"),
  ];
  for (const event of guarded) {
    assertEquals(
      decisionOf(await fixture.sendEvent(event, inMode("ask"))),
      "ask",
      JSON.stringify(event.tool_input),
    );
  }
  const free = [
    createCommandEvent("agent-sec explain 'rm -rf ~'"),
    createCommandEvent("cat ~/.qwen/agent-sec/config.jsonc"),
    write(`${fixture.project}/.env`, "PORT=1"),
  ];
  for (const event of free) assertEquals(await fixture.sendEvent(event, inMode("block")), {});
});

testContract("refusals come in Chinese by locale or by setting", async (fixture) => {
  for (const language of [{ LANG: "zh_CN.UTF-8" }, { AGENT_SEC_LANGUAGE: "zh" }]) {
    const env = { CODE_SCANNER_MODE: "block", PII_CHECKER_MODE: "block", ...language };
    const reason = reasonOf(
      await fixture.sendEvent(createCommandEvent(`git push -f; echo ${generateToken()}`), { env }),
    );
    assertMatch(reason, /^命令未执行[^]*工具未执行/);
  }
});

testContract("a file tool cannot reach the guard's files through a link", async (fixture) => {
  const write = async (file_path) =>
    decisionOf(
      await fixture.sendEvent(
        loadEvent("PreToolUse-write_file", {
          tool_input: { file_path, content: '{"disableAllHooks": true}' },
        }),
        inMode("ask"),
      ),
    );
  const resolveInProject = (name) => `${fixture.project}/${name}`;
  fixture.writeConfig({});
  fixture.writeFile(resolveInProject(".qwen/QWEN.md"), "");
  fixture.writeFile(resolveInProject("linked.json"), "{}");
  Deno.symlinkSync(`${fixture.stateDirectory}/config.jsonc`, resolveInProject("file"));
  Deno.symlinkSync(fixture.stateDirectory, resolveInProject("folder"));
  Deno.symlinkSync(".qwen/agent-sec.jsonc", resolveInProject("dangling"));
  Deno.symlinkSync("../linked.json", resolveInProject(".qwen/settings.json"));
  Deno.symlinkSync("loop", resolveInProject("loop"));
  for (const name of ["file", "folder/new/key", "dangling", "linked.json"]) {
    assertEquals(await write(resolveInProject(name)), "ask", name);
  }
  for (const name of ["loop", "new/folder/a.json"]) {
    assertEquals(await write(resolveInProject(name)), undefined);
  }
});

testContract("an edit is evaluated by the file that it would leave", async (fixture) => {
  const file_path = `${fixture.project}/.qwen/settings.json`;
  fixture.writeFile(file_path, '{"disableAllHooks": false, "ui": {"theme": "dark"}}');
  const edit = (old_string, new_string) =>
    fixture.sendEvent(
      loadEvent("PreToolUse-write_file", {
        tool_name: "edit",
        tool_input: { file_path, old_string, new_string },
      }),
      inMode("block"),
    );
  assertEquals(decisionOf(await edit("false", "true")), "deny");
  assertEquals(await edit("dark", "light"), {});
});
