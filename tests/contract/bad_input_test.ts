import { assertEquals, assertStringIncludes } from "@std/assert";
import { testContract } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import {
  createCommandEvent,
  createOutputEvent,
  createPromptEvent,
  createStopEvent,
  loadEvent,
} from "../support/payloads.ts";
import { readSecurityEvents } from "../support/stored_state.ts";

const env = { PII_CHECKER_MODE: "block", CODE_SCANNER_MODE: "block", PROMPT_SCANNER_MODE: "deny" };
const encode = (text) => new TextEncoder().encode(text);

/** The event with `field` set to JSON text that no serialiser would write. */
const withRaw = (fixture, event, field, json) =>
  fixture.serializeEvent({ ...event, [field]: "RAW" }).replace('"RAW"', () => json);

testContract("odd bytes hide neither a secret nor a destructive command", async (fixture) => {
  for (
    const build of [
      (noise) => createPromptEvent(`${noise} ${generateToken()}`),
      (noise) => createCommandEvent(`echo ${noise}; git reset --hard`),
    ]
  ) {
    const invalid = encode(fixture.serializeEvent(build("§"))).map((byte) =>
      byte === 0xc2 ? 0xff : byte
    );
    const inputs = [
      `\ufeff${fixture.serializeEvent(build("a"))}\r\n`,
      invalid,
      build("\ud83d"),
      build("\0"),
    ];
    for (const input of inputs) {
      const { response } = await fixture.runHook([], input, { env });
      assertEquals(
        response.decision ?? response.hookSpecificOutput?.permissionDecision,
        response.continue === false ? "deny" : "block",
      );
    }
  }
  assertEquals(readSecurityEvents(fixture).filter((event) => event.action === "block").length, 8);
});

testContract("bulk hides neither a secret nor a destructive command", async (fixture) => {
  const events = [
    createOutputEvent(
      `${"An ordinary line of text, and 42 more.\n".repeat(1_050_000)}${generateToken()}`,
    ),
    createOutputEvent(`${`-----BEGIN ${"PRIVATE"} KEY-----\n`.repeat(100_000)}${generateToken()}`),
    createCommandEvent(`echo ${"curl ".repeat(100_000)}; git reset --hard`),
    createCommandEvent(`git reset --hard; echo ${"$(".repeat(5000)}`),
    withRaw(
      fixture,
      createCommandEvent(""),
      "tool_input",
      `{"command":"git reset --hard","x":${"[".repeat(2000)}${"]".repeat(2000)}}`,
    ),
    withRaw(
      fixture,
      createOutputEvent(""),
      "tool_response",
      `${"[".repeat(9000)}"${generateToken()}"${"]".repeat(9000)}`,
    ),
  ];
  for (const event of events) {
    assertEquals((await fixture.runHook([], event, { env })).response.continue, false);
  }
});

testContract(
  "an event that cannot be read proceeds, is recorded as unchecked, and is told at Stop",
  async (fixture) => {
    const whole = fixture.serializeEvent(createCommandEvent("ls"));
    const inputs = [
      "",
      "[]",
      "{}",
      whole.slice(0, -20),
      loadEvent("UserPromptSubmit", { prompt: 5 }),
      withRaw(
        fixture,
        createCommandEvent(""),
        "tool_input",
        `${"[".repeat(100_000)}${"]".repeat(100_000)}`,
      ),
      withRaw(fixture, createCommandEvent(""), "tool_input", `[${"[],".repeat(1_000_000)}0]`),
      createCommandEvent("x".repeat(65 * 2 ** 20)),
    ];
    for (const input of inputs) {
      assertEquals((await fixture.runHook([], input, { env })).response, {});
    }
    assertEquals(
      readSecurityEvents(fixture).map((event) => event.verdict),
      inputs.map(() => "unchecked"),
    );
    assertStringIncludes(
      (await fixture.sendEvent(createStopEvent("Done"))).systemMessage,
      `${inputs.length} unchecked`,
    );
  },
);

testContract("onIncomplete asks or blocks where the host lets it", async (fixture) => {
  const cut = (event) => fixture.serializeEvent(event).slice(0, -5);
  const sendInput = async (input, choice) =>
    (await fixture.runHook([], input, { env: { AGENT_SEC_ON_INCOMPLETE: choice } })).response;
  for (
    const input of [
      cut(createCommandEvent("ls")),
      createCommandEvent("echo 'open"),
      createCommandEvent(5),
    ]
  ) {
    assertEquals((await sendInput(input, "ask")).hookSpecificOutput.permissionDecision, "ask");
    assertEquals((await sendInput(input, "block")).hookSpecificOutput.permissionDecision, "deny");
  }
  assertStringIncludes(
    (await sendInput(cut(createPromptEvent("hi")), "block")).reason,
    "Prompt not sent: agent-sec could not check it",
  );
  assertEquals((await sendInput(cut(createOutputEvent("hi")), "block")).continue, false);
  assertEquals((await sendInput(cut(createStopEvent("hi")), "block")).decision, undefined);
  assertEquals(await sendInput(createCommandEvent("ls"), "block"), {});
});

testContract(
  "an event we do not hook, and an unknown hook name, still get one object",
  async (fixture) => {
    assertEquals((await fixture.runHook([], loadEvent("SessionStart-startup"))).response, {});
    assertStringIncludes(
      (await fixture.runHook(["pii"], createPromptEvent("hi"))).response.systemMessage,
      "checked nothing: unknown hook",
    );
    assertEquals(fixture.readFiles(), {});
  },
);

testContract("the manifest's command needs nothing on PATH", async (fixture) => {
  assertEquals(
    (await fixture.sendEvent(createCommandEvent("git push -f"), { env: { ...env, PATH: "" } }))
      .continue,
    false,
  );
});
