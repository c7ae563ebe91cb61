import { assert, assertEquals } from "@std/assert";
import { testContract } from "../support/contract.ts";
import { fillRandom } from "../support/credentials.ts";
import { createOutputEvent, createPromptEvent, loadEvent } from "../support/payloads.ts";
import { readObservations, readStoredText } from "../support/stored_state.ts";

/** No rule can tell this from ordinary words. */
const SECRET = "plum orchard ladder";

const resultEvent = (tool_name, tool_input, text) =>
  loadEvent("PostToolUse-read_file", {
    tool_name,
    tool_input,
    tool_response: { llmContent: text, returnDisplay: text },
  });

testContract("no text from a secret source is stored", async (fixture) => {
  const commands = [
    "echo $DB_PASSWORD",
    "pass show work/db",
    "vault kv get -field=value secret/db",
    "jq -r .password config.json",
  ];
  const events = [
    ...commands.map((command) => resultEvent("run_shell_command", { command }, SECRET)),
    loadEvent("PostToolUseFailure-run_shell_command", {
      tool_input: { command: "cat .env; exit 1" },
      error: SECRET,
    }),
    resultEvent("read_file", { file_path: "config/master.key" }, SECRET),
    resultEvent("read_file", { file_path: `${fixture.home}/.ssh/id_rsa`, offset: 3 }, SECRET),
    resultEvent("grep_search", { pattern: "." }, `---\n${fixture.project}/.env:2:A=${SECRET}`),
    resultEvent("mcp__vault__read_secret", { id: "db" }, SECRET),
    loadEvent("PreToolUse-write_file", {
      tool_input: { file_path: ".env", content: `A=${SECRET}` },
    }),
    createPromptEvent(
      `See @.env\n--- Content from referenced files ---\nContent from .env:\nA=${SECRET}\n--- End of content ---`,
    ),
  ];
  for (const event of events) assertEquals(await fixture.sendEvent(event), {});
  assertEquals(readObservations(fixture).length, events.length);
  assert(!readStoredText(fixture).includes(SECRET));
  await fixture.sendEvent(createOutputEvent(SECRET));
  assertEquals(readObservations(fixture).at(-1).metrics.result, SECRET);
});

testContract(
  "a random string without a name is not stored, even where the text is cut",
  async (fixture) => {
    const value = fillRandom("<hex:48>");
    await fixture.sendEvent(createOutputEvent(`first ${value} last`));
    await fixture.sendEvent(createOutputEvent(`${"word ".repeat(397)}${value}`));
    await fixture.sendEvent(
      loadEvent("PreToolUse-run_shell_command", { tool_input: { command: `tool ${value}` } }),
    );
    assertEquals(
      readObservations(fixture)[0].metrics.result,
      "first [REDACTED_RANDOM_STRING] last",
    );
    assert(!readStoredText(fixture).includes(value.slice(0, 10)));
  },
);
