import {
  assert,
  assertEquals,
  assertMatch,
  assertNotEquals,
  assertStringIncludes,
} from "@std/assert";
import { createHash } from "node:crypto";
import { testContract } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import {
  createCommandEvent,
  createOutputEvent,
  createPromptEvent,
  createStopEvent,
  loadEvent,
} from "../support/payloads.ts";
import { readObservations, readSecurityEvents, readStoredText } from "../support/stored_state.ts";

testContract("the six events map to their records", async (fixture) => {
  const result = { llmContent: "héllo", returnDisplay: { exitCode: 0 } };
  const events = [
    createPromptEvent("Tidy up"),
    createCommandEvent("ls"),
    loadEvent("PostToolUse-run_shell_command", { tool_response: result }),
    loadEvent("PostToolUseFailure-run_shell_command", { error: "oops", is_interrupt: true }),
    loadEvent("PostToolBatch"),
    createStopEvent(""),
    loadEvent("StopFailure", { last_assistant_message: "[API Error: 400 bad]" }),
  ];
  for (const event of events) assertEquals(await fixture.sendEvent(event), {});
  assertEquals(readObservations(fixture).map(({ hook, metrics }) => [hook, metrics]), [
    ["before_agent_run", { prompt: "Tidy up", user_input: "Tidy up" }],
    ["before_tool_call", { tool_name: "run_shell_command", parameters: { command: "ls" } }],
    ["after_tool_call", {
      status: "success",
      result: "héllo",
      result_size_bytes: 54,
      exit_code: 0,
      duration_ms: 69,
    }],
    ["after_tool_call", { status: "interrupted", error: "oops", duration_ms: 44 }],
    ["after_agent_run", {
      response: "",
      output_kind: "empty",
      assistant_texts_count: 0,
      success: true,
    }],
    ["after_agent_run", {
      response: "[API Error: 400 bad]",
      error: "400 bad",
      stop_reason: "invalid_request",
      output_kind: "text",
      assistant_texts_count: 1,
      success: false,
    }],
  ]);
  const call = readObservations(fixture)[1];
  assertEquals([call.observedAt, call.metadata.sessionId, call.metadata.toolCallId], [
    events[1].timestamp,
    events[1].session_id,
    "call_3",
  ]);
  const scan = readSecurityEvents(fixture, "code_scan")[0];
  assertEquals([scan.session_id, scan.run_id, scan.tool_call_id], [
    call.metadata.sessionId,
    call.metadata.runId,
    "call_3",
  ]);
});

testContract(
  "a turn's run id comes from the host's prompt id, and is zeros without one",
  async (fixture) => {
    await fixture.sendEvent({ ...createPromptEvent("a"), prompt_id: "s########0" });
    await fixture.sendEvent({ ...createPromptEvent("b"), prompt_id: "s########0" });
    await fixture.sendEvent({ ...createPromptEvent("c"), prompt_id: "s########1" });
    await fixture.sendEvent({ ...createPromptEvent("d"), prompt_id: undefined });
    const [first, same, next, none] = readObservations(fixture).map(({ metadata }) =>
      metadata.runId
    );
    assertMatch(first, /^[\da-f]{8}-[\da-f]{4}-8[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/);
    assertEquals(same, first);
    assertNotEquals(next, first);
    assertEquals(none, "00000000-0000-0000-0000-000000000000");
  },
);

testContract(
  "a tool call without an id is still recorded, and masking keeps its structure",
  async (fixture) => {
    const tool_input = { n: 13912345678 };
    await fixture.sendEvent(
      loadEvent("PreToolUse-read_file", {
        tool_input,
        tool_call_id: undefined,
        tool_use_id: undefined,
      }),
    );
    assertEquals(readObservations(fixture)[0].metrics.parameters, { n: "[REDACTED_PHONE_CN]" });
  },
);

testContract("text is cut only after masking, and no hash of it is kept", async (fixture) => {
  const token = generateToken();
  await fixture.sendEvent(
    createOutputEvent(`${"word ".repeat(396)}${token} ${"word ".repeat(9000)}`),
  );
  await fixture.sendEvent(createPromptEvent("13912345678"));
  const stored = readStoredText(fixture);
  assert(stored.length < 8000);
  assertEquals(readObservations(fixture)[0].metrics.result_size_bytes, 47_057);
  assert(!stored.includes(token.slice(4, 10)));
  assert(!stored.includes(createHash("sha256").update("13912345678").digest("hex")));
});

testContract("with the PII checker off, records are masked all the same", async (fixture) => {
  await fixture.sendEvent(createPromptEvent(`use ${generateToken()}`), {
    env: { PII_CHECKER_HOOK_ENABLED: "false" },
  });
  assertEquals(readObservations(fixture)[0].metrics.prompt, "use [REDACTED_API_KEY]");
  assertEquals(readSecurityEvents(fixture, "pii_scan"), []);
});

testContract("an unwritable trail changes no decision and is reported at Stop", async (fixture) => {
  const env = { AGENT_SEC_DATA_DIR: fixture.writeFile("a file", ""), CODE_SCANNER_MODE: "block" };
  assertEquals(
    (await fixture.sendEvent(createCommandEvent("git push -f"), { env })).continue,
    false,
  );
  assertStringIncludes(
    (await fixture.sendEvent(createStopEvent("Done"), { env })).systemMessage,
    "could not be written",
  );
});

testContract("without any writable state, decisions stand and Stop says so", async (fixture) => {
  fixture.writeFile(fixture.stateDirectory, "");
  const env = { CODE_SCANNER_MODE: "block", PII_CHECKER_MODE: "block" };
  assertEquals(
    (await fixture.sendEvent(createCommandEvent("git push -f"), { env })).continue,
    false,
  );
  assertEquals(
    (await fixture.sendEvent(createPromptEvent(generateToken()), { env })).decision,
    "block",
  );
  assertEquals(
    (await fixture.sendEvent(createStopEvent(generateToken()), { env })).decision,
    "block",
  );
  assertStringIncludes(
    (await fixture.sendEvent(createStopEvent("Done"), { env })).systemMessage,
    "could not be written",
  );
});

testContract("fifty hooks at once lose no verdict and no record", async (fixture) => {
  const send = () =>
    fixture.sendEvent(createPromptEvent(`use ${generateToken()}`), {
      env: { PII_CHECKER_MODE: "block" },
    });
  const responses = await Promise.all(Array.from({ length: 50 }, send));
  assertEquals(responses.filter((response) => response.decision === "block").length, 50);
  assertEquals([readObservations(fixture).length, readSecurityEvents(fixture, "pii_scan").length], [
    50,
    50,
  ]);
});

testContract(
  "session state that cannot be used costs no verdict, and Stop says so",
  async (fixture) => {
    Deno.mkdirSync(fixture.stateDirectory);
    Deno.symlinkSync("sessions", `${fixture.stateDirectory}/sessions`);
    const env = { CODE_SCANNER_MODE: "block", AGENT_SEC_ON_INCOMPLETE: "block" };
    assertStringIncludes(
      (await fixture.sendEvent(createCommandEvent("git push -f"), { env })).stopReason,
      "git.force-push",
    );
    assertEquals(await fixture.sendEvent(createPromptEvent("hello"), { env }), {});
    assertStringIncludes(
      (await fixture.sendEvent(createStopEvent("Done"), { env })).systemMessage,
      "could not be written",
    );
  },
);

testContract("a secret in a tool's name is not stored", async (fixture) => {
  const token = generateToken();
  await fixture.sendEvent(loadEvent("PreToolUse-read_file", { tool_name: `mcp ${token}` }));
  assertEquals(readObservations(fixture)[0].metrics.tool_name, "mcp [REDACTED_API_KEY]");
  assert(!readStoredText(fixture).includes(token));
});
