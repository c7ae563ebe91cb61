// Text that reaches the model or the audit log by another path than a prompt or a tool's result.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { generateToken } from "../support/credentials.ts";
import { installFakeCli } from "../support/fake_cli.ts";
import { testInQwen } from "../support/qwen.ts";
import { callDeferredTool, readFile, runShell } from "../support/scripted_model.ts";
import { getServer } from "../support/server.ts";
import { readSecurityEvents, readStoredText } from "../support/stored_state.ts";

testInQwen("a headless slash command that embeds a secret is not sent", async (host) => {
  host.writeConfig({ profile: "protect" });
  host.writeFile("app.ini", `auth = ${generateToken()}\n`);
  host.writeFile(".qwen/commands/review.md", "Review this: @{app.ini}\n");
  const run = await host.runPrompt("/review");
  assertEquals(run.requests, []);
  assertStringIncludes(run.stderr, "Prompt not sent");
});

testInQwen(
  "conditional rules, subagents, cron gates and background shells are covered",
  async (host) => {
    host.writeConfig({ profile: "protect" });
    const [ruleToken, fileToken] = [generateToken(), generateToken()];
    // Qwen Code matches `paths` against the nearest repository, which could lie above the sandbox.
    await host.runProgram("git", ["init"]);
    host.writeFile(".qwen/rules/text.md", `---\npaths: ["*.txt"]\n---\nDeploy with ${ruleToken}\n`);
    host.writeFile("app.ini", `auth = ${fileToken}\n`);
    const subagentTask = { description: "Inspect", prompt: "Inspect it", run_in_background: false };
    const run = await host.runPrompt("Look around", [
      readFile(host.writeFile("notes.txt", "Buy milk\n")),
      ...callDeferredTool("agent", { ...subagentTask, subagent_type: "general-purpose" }),
      // The subagent's only turn: the failed call is not the last of its batch.
      [runShell("cat app.ini; exit 3"), runShell("echo second")],
      // The job is never due: the run ends long before New Year's Eve, and has no git remote.
      ...callDeferredTool("cron_create", {
        cron: "59 23 31 12 *",
        prompt: "Go",
        gate: "git push -f",
      }),
      runShell("echo finished", { is_background: true }),
      "Done",
    ]);
    assertEquals(run.code, 0, run.stderr);
    assert(!run.modelSaw(ruleToken), "The model received the rule's token");
    assert(!run.modelSaw(fileToken), "The model received the subagent's token");
    const [fileResult, , subagentResult, , cronResult] = run.toolResults;
    assertMatch(fileResult, /Buy milk[^]*Deploy with \[REDACTED_/);
    assertStringIncludes(subagentResult, "agent-sec");
    assertStringIncludes(cronResult, "git.force-push");
    assertMatch(run.stderr, /unchecked.*run_shell_command/);
    // The server handled these events, and neither kept the host waiting nor died with it.
    assertEquals(readSecurityEvents(host).at(-1).pid, getServer(host).pid);
    assert(readSecurityEvents(host).some(({ verdict }) => verdict === "unchecked"));
  },
);

testInQwen(
  "by default no secret source is stored, and forwarding adds no model input",
  async (host) => {
    // No rule can tell these from ordinary words.
    const [variableSecret, fileSecret] = ["plum orchard ladder", "quiet harbour lantern"];
    const listCliCalls = installFakeCli(host, {
      "observability record": "echo disk is full >&2; exit 1",
    });
    const run = await host.runPrompt("Look around", [
      runShell("echo $DB_PASSWORD"),
      readFile(host.writeFile("config/master.key", fileSecret)),
      // Gives the asynchronous hooks time to end before the last request.
      runShell("sleep 1; echo $((6 * 7)) apples"),
      "Done",
    ], { env: { DB_PASSWORD: variableSecret } });
    const forwardedText = listCliCalls().filter(({ args }) => args.includes("record"))
      .map(({ stdin }) => stdin).join("\n");
    assertStringIncludes(readStoredText(host), "42 apples");
    assertStringIncludes(forwardedText, "after_tool_call");
    for (const secret of [variableSecret, fileSecret]) {
      assert(run.modelSaw(secret), "The default profile only observes");
      assert(!readStoredText(host).includes(secret), `Stored: ${secret}`);
      assert(!forwardedText.includes(secret), `Forwarded: ${secret}`);
    }
    assert(!run.modelSaw("<qwen:async-hook-context"));
    assertStringIncludes(run.stderr, "not sent to agent-sec-cli");
  },
);
