import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { testContract } from "../support/contract.ts";
import { generatePassword, generateToken } from "../support/credentials.ts";
import { getMaskedOutput, removeTags } from "../support/masking.ts";
import {
  createBatchEvent,
  createCommandEvent,
  createOutputEvent,
  createPromptEvent,
  createStopEvent,
  loadEvent,
} from "../support/payloads.ts";
import { readSecurityEvents, readStoredText } from "../support/stored_state.ts";

const EMAIL = "mailbox7@fernwick.io";
const inMode = (mode) => ({ env: { PII_CHECKER_MODE: mode } });
const writeEvent = (file_path, content) =>
  loadEvent("PreToolUse-write_file", { tool_input: { file_path, content } });
const failureEvent = (error) => loadEvent("PostToolUseFailure-run_shell_command", { error });

function sixEvents(text) {
  return [
    createPromptEvent(text),
    writeEvent("a.txt", text),
    createOutputEvent(text),
    failureEvent(text),
    createStopEvent(text),
    loadEvent("StopFailure", { last_assistant_message: text, error: text, error_details: text }),
  ];
}

testContract(
  "by default a credential is recorded on all six events, masked, and stops nothing",
  async (fixture) => {
    const token = generateToken();
    for (const event of sixEvents(`first line\n${token}`)) {
      assertEquals(
        await fixture.sendEvent(event),
        {},
      );
    }
    const events = readSecurityEvents(fixture, "pii_scan");
    assertEquals(
      events.map((event) => [event.details.request.source, event.verdict, event.action]),
      [
        ["user_input", "deny", "none"],
        ["tool_input", "deny", "none"],
        ["tool_output", "deny", "none"],
        ["tool_output", "deny", "none"],
        ["model_output", "deny", "none"],
        ["model_output", "deny", "none"],
      ],
    );
    assertEquals(events.map((event) => event.protect_action), [
      "block",
      "block",
      "redact",
      "redact",
      "block",
      "none",
    ]);
    assert(!readStoredText(fixture).includes(token.slice(4, 16)));
  },
);

testContract(
  "block mode responds to each event in the fields the host acts on",
  async (fixture) => {
    const token = generateToken();
    const responses = [];
    for (const event of sixEvents(`use ${token}`)) {
      responses.push(await fixture.sendEvent(event, inMode("deny")));
    }
    const [prompt, input, output, failure, stop, stopFailure] = responses;
    assertEquals(prompt.decision, "block");
    assertMatch(prompt.reason, /^Prompt not sent/);
    assertEquals([input.continue, input.hookSpecificOutput.permissionDecision], [false, "deny"]);
    assertEquals(output.continue, false);
    assertStringIncludes(output.stopReason, "already ran");
    assertEquals(stop.decision, "block");
    assertEquals([failure, stopFailure], [{}, {}]);
    assert(!JSON.stringify(responses).includes(token.slice(4, 16)));
  },
);

testContract(
  "ask mode asks before a tool, and warns where the host cannot ask",
  async (fixture) => {
    const [prompt, input, output] = sixEvents(`use ${generateToken()}`);
    const { hookSpecificOutput } = await fixture.sendEvent(input, inMode("ask"));
    assertEquals(hookSpecificOutput.permissionDecision, "ask");
    assertStringIncludes(hookSpecificOutput.permissionDecisionReason, "do not retry");
    for (const event of [prompt, output]) {
      assertEquals(Object.keys(await fixture.sendEvent(event, inMode("ask"))), ["systemMessage"]);
    }
  },
);

testContract(
  "personal data only warns in block mode, and the next Stop repeats it once",
  async (fixture) => {
    const response = await fixture.sendEvent(
      createPromptEvent(`Write to ${EMAIL}`),
      inMode("block"),
    );
    assertEquals(Object.keys(response), ["systemMessage"]);
    assertEquals(
      await fixture.sendEvent(failureEvent(`Cannot reach ${EMAIL}`), inMode("block")),
      {},
    );
    const { systemMessage } = await fixture.sendEvent(createStopEvent("Done"), inMode("block"));
    assertMatch(systemMessage, /^agent-sec: 2 warnings: [^\n]*email[^\n]* in the prompt[^\n]*$/);
    assert(!systemMessage.includes(EMAIL));
    assertEquals(await fixture.sendEvent(createStopEvent("Done"), inMode("block")), {});
  },
);

testContract("structured input is scanned as decoded strings with their keys", async (fixture) => {
  const [token, password] = [generateToken(), generatePassword()];
  const inputs = [
    { content: `a\t${token}` },
    { content: `A=1\npassword="${password}"` },
    { password },
    JSON.stringify({ content: `a\n${token}` }),
  ];
  for (const tool_input of inputs) {
    const response = await fixture.sendEvent(
      loadEvent("PreToolUse-read_file", { tool_input }),
      inMode("block"),
    );
    assertEquals(response.hookSpecificOutput?.permissionDecision, "deny");
  }
  assert(![token, password].some((secret) => readStoredText(fixture).includes(secret)));
});

testContract(
  "a credential that only the user is shown is recorded and does not block",
  async (fixture) => {
    const token = generateToken();
    const tool_response = {
      llmContent: "Edited",
      returnDisplay: { originalContent: `key: ${token}` },
    };
    assertEquals(
      await fixture.sendEvent(loadEvent("PostToolUse-edit", { tool_response }), inMode("block")),
      {},
    );
    const found = readSecurityEvents(fixture, "pii_scan").filter((event) =>
      event.verdict === "deny"
    );
    assertEquals(found.map((event) => event.details.request.source), ["tool_display"]);
    assert(!readStoredText(fixture).includes(token));
  },
);

testContract(
  "a reply is sent back once a turn, whatever the host says about retries",
  async (fixture) => {
    const reply = `The token is ${generateToken()}`;
    const stop = createStopEvent(reply);
    const say = (prompt) => fixture.sendEvent(createPromptEvent(prompt), inMode("block"));
    const first = await fixture.sendEvent(stop, inMode("block"));
    assertEquals(first.decision, "block");
    const second = await fixture.sendEvent({ ...stop, stop_hook_active: true }, inMode("block"));
    assertEquals(Object.keys(second), ["systemMessage"]);
    await say("Next question");
    assertEquals((await fixture.sendEvent(stop, inMode("block"))).decision, "block");
  },
);

testContract(
  "redact mode replaces the output through stopReason for a failure and on an outdated host",
  async (fixture) => {
    const text = `host = db\ntoken = ${generateToken()}\nowner = ${EMAIL}\n`;
    const masked = "host = db\ntoken = [REDACTED_API_KEY]\nowner = [REDACTED_EMAIL]\n";
    const env = { PII_CHECKER_MODE: "redact", PROMPT_SCANNER_MODE: "deny" };
    const responses = [
      await fixture.sendEvent(createBatchEvent(["success", "ok"], ["error", text]), { env }),
      await fixture.sendEvent(createOutputEvent(text), {
        env: { ...env, QWEN_CODE_STARTUP_VERSION: "0.24.4" },
      }),
    ];
    for (const { stopReason } of responses) {
      assertMatch(stopReason, /^The tool did run/);
      assert(removeTags(stopReason).endsWith(`\n\n${masked}`), stopReason);
      // The host shows the replaced result to the batch hook, which must leave it alone.
      assertEquals(await fixture.sendEvent(createBatchEvent(["error", stopReason]), { env }), {});
    }
    assertEquals((await fixture.sendEvent(createPromptEvent(text), { env })).decision, "block");
  },
);

testContract(
  "a failed command's output is withheld through its batch in block mode only",
  async (fixture) => {
    const batch = createBatchEvent(["error", `Output: ${generateToken()}`]);
    assertStringIncludes(
      (await fixture.sendEvent(batch, inMode("block"))).stopReason,
      "Output withheld",
    );
    await fixture.sendEvent({ ...failureEvent("Output"), tool_call_id: "call_0" });
    assertEquals(await fixture.sendEvent(batch, inMode("warn")), {});
    const findings = readSecurityEvents(fixture).filter(({ verdict }) => verdict === "deny");
    assertEquals(findings.map((event) => event.tool_call_id), ["call_0"]);
  },
);

testContract(
  "a result that the host cannot replace ends the turn, or is owned up to",
  async (fixture) => {
    const batch = createBatchEvent(["error", generateToken()], ["success", "ok"]);
    const send = (event) => fixture.sendEvent(event, inMode("redact"));
    const { stopReason, ...rest } = await send(batch);
    assertEquals(rest, { continue: false });
    assertMatch(stopReason, /^Turn ended: the tools already ran/);
    const blocked = readSecurityEvents(fixture).filter(({ action }) => action === "block");
    assertEquals(blocked.map((event) => event.tool_call_id), ["call_0"]);

    await send(createBatchEvent(["error", generateToken()], ["error", generateToken()]));
    assertMatch((await send(createPromptEvent("Go on"))).reason, /^Prompt not sent.*\/clear/);
    assertEquals(await send(createPromptEvent("Go on")), {});

    await send(batch);
    assertEquals((await send({ ...batch, agent_id: "helper" })).continue, false);
    assertStringIncludes((await send(createStopEvent("Done"))).systemMessage, "1 warning");
  },
);

testContract("a placeholder cannot be written over the real value", async (fixture) => {
  const file = fixture.writeFile(".env", `PORT=1\nGH_TOKEN=${generateToken()}\n`);
  const masked = "PORT=2\nGH_TOKEN=[REDACTED_API_KEY]\n";
  const edit = (old_string, new_string) =>
    loadEvent("PreToolUse-write_file", {
      tool_name: "edit",
      tool_input: { file_path: file, old_string, new_string },
    });
  const stopped = [
    writeEvent(file, masked),
    edit("PORT=1", masked),
    createCommandEvent(`cat > .env <<'END'\n${masked}END`),
    createCommandEvent("sed -i 's/^GH_TOKEN=.*/GH_TOKEN=[REDACTED_API_KEY]/' .env"),
  ];
  for (const event of stopped) {
    const { hookSpecificOutput } = await fixture.sendEvent(event, inMode("redact"));
    assertStringIncludes(
      hookSpecificOutput.permissionDecisionReason,
      "would destroy the real value",
    );
  }
  const harmless = [
    edit("PORT=1", "PORT=2"),
    writeEvent(`${fixture.project}/notes.md`, masked),
    createCommandEvent("grep -F '[REDACTED_API_KEY]' .env"),
  ];
  for (const event of harmless) assertEquals(await fixture.sendEvent(event, inMode("redact")), {});
});

testContract("a placeholder write among 8,000 others is still stopped", async (fixture) => {
  fixture.writeFile(".env", `GH_TOKEN=${generateToken()}\n`);
  const files = [...Array.from({ length: 8000 }, (_, index) => `f${index}`), ".env"];
  const command = files.map((file) => `echo '[REDACTED_API_KEY]' > ${file}`).join("\n");
  const { stopReason } = await fixture.sendEvent(createCommandEvent(command), inMode("redact"));
  assertStringIncludes(stopReason, "would destroy the real value");
});

testContract("doubtful matches count only when asked for", async (fixture) => {
  const event = createPromptEvent("Write to someone@mail.invalid");
  assertEquals(await fixture.sendEvent(event, inMode("warn")), {});
  const env = { PII_CHECKER_MODE: "warn", PII_CHECKER_INCLUDE_LOW_CONFIDENCE: "yes" };
  assertStringIncludes((await fixture.sendEvent(event, { env })).systemMessage, "email");
});

testContract(
  "a masked copy too large for the host is cut, so that the response is not dropped",
  async (fixture) => {
    const text = `${generateToken()}\n${"\u001b\u001b\u001b\u001b\n".repeat(60_000)}`;
    const { response, stdout } = await fixture.runHook(
      [],
      createOutputEvent(text),
      inMode("redact"),
    );
    assert(new TextEncoder().encode(stdout).length < 2 ** 20);
    assertMatch(
      removeTags(getMaskedOutput(response)),
      /\[REDACTED_API_KEY\][^]*the rest of this output was cut\]$/,
    );
  },
);

testContract(
  "a monitor's output, which no hook sees, is owned up to as unchecked",
  async (fixture) => {
    const monitor = loadEvent("PreToolUse-monitor");
    assertEquals(await fixture.sendEvent(monitor, inMode("redact")), {});
    assertStringIncludes(
      (await fixture.sendEvent(createStopEvent("Done"))).systemMessage,
      "shows no hook what monitor prints",
    );
    const env = { PII_CHECKER_MODE: "redact", AGENT_SEC_ON_INCOMPLETE: "ask" };
    assertEquals(
      (await fixture.sendEvent(monitor, { env })).hookSpecificOutput.permissionDecision,
      "ask",
    );
  },
);

testContract(
  "onIncomplete holds back the unchecked result of a batch, not its neighbour",
  async (fixture) => {
    const env = {
      PII_CHECKER_MODE: "block",
      AGENT_SEC_ENGINE: "cli",
      AGENT_SEC_ON_INCOMPLETE: "block",
    };
    const response = await fixture.sendEvent(
      createBatchEvent(["error", "text"], ["success", "ok"]),
      { env },
    );
    assertMatch(response.stopReason, /^Turn ended.*could not check/);
  },
);
