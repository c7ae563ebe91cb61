import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { QWEN_MEMO_CONFIG } from "../../lib/hosts/qwen/memo_config.ts";
import { createSettingsPatch } from "../../lib/memo/hook_config.ts";
import { getHookPath } from "../../scripts/build/layout.ts";
import { generateToken } from "../support/credentials.ts";
import { createMemoHeader, OLD_STAMP, writeMemo } from "../support/memo.ts";
import { type HeadlessRun, type QwenFixture, testInQwen } from "../support/qwen.ts";
import { getMessageText } from "../support/scripted_model.ts";

async function applyPatch(host: QwenFixture, ...flags: string[]): Promise<void> {
  const { stdout } = await host.runCli(["memo", "patch", "--host", "qwen", ...flags]);
  host.writeFile(".qwen/settings.json", stdout);
  host.trustProject();
}

/** Returns a call that adds about `tokens` tokens to the conversation. */
function createLargeWrite(host: QwenFixture, tokens: number) {
  const content = "abc ".repeat(tokens);
  return { tool: "write_file", args: { file_path: `${host.project}/${tokens}.txt`, content } };
}

const getLastSystemPrompt = ({ requests }: HeadlessRun) =>
  getMessageText(requests.at(-1)!.messages[0]);

testInQwen(
  "the printed patch delivers the header at the start, masked and without slots",
  async (host) => {
    const token = generateToken();
    const header = createMemoHeader({ decisions: [`- Deploy with ${token}`] });
    const memo = writeMemo(host, header);
    await applyPatch(host);
    const run = await host.runPrompt("Carry on", ["Resumed."]);
    assertMatch(
      getLastSystemPrompt(run),
      /backend\.md[^]*invoice export[^]*Deploy with \[REDACTED_/,
    );
    assert(!run.modelSaw(token) && !run.modelSaw("Mapped the old cron jobs"));
    assertEquals([run.requests.length, Deno.readTextFileSync(`${memo}/status.md`)], [1, header]);
  },
);

testInQwen(
  "as the context fills the agent is reminded once, and gets the new header after a compaction",
  async (host) => {
    const memo = writeMemo(host);
    // Qwen Code compacts this window at 167,000 tokens, and its own prompt takes 9,000 to 17,000.
    host.setSettings({ model: { generationConfig: { contextWindowSize: 200_000 } } });
    await applyPatch(host, "--stamp", "--mark-slots");
    // The reminder comes back as a prompt, which our own scanner must let through.
    host.writeConfig({ promptScanner: { mode: "deny" } });
    const command = "sed -i.bak 's/invoice export/refund export/' .harness/status.md";
    const globCall = { tool: "glob", args: { pattern: "*.md" } };
    const run = await host.runPrompt("Carry on", [
      createLargeWrite(host, 137_000),
      "Finished the first part.",
      { tool: "run_shell_command", args: { command } },
      createLargeWrite(host, 24_000),
      globCall,
      // Qwen Code does not wait for SessionStart after an automatic compaction.
      {
        tool: "run_shell_command",
        args: { command: "sleep 3 # intentional-sleep: wait for the hook" },
      },
      globCall,
      "Noted.",
    ]);
    const reminded = run.requests.filter(({ messages }) =>
      getMessageText(messages.at(-1)!).includes("nearly full")
    );
    assertEquals(reminded.length, 1);
    assert(run.modelSaw("the summary needs to keep"));
    assertMatch(getLastSystemPrompt(run), /was compacted.*append one line[^]*refund export/);
    assertMatch(Deno.readTextFileSync(`${memo}/agents/backend.md`), /Z pre-compact triggered\n$/);
    assert(!Deno.readTextFileSync(`${memo}/status.md`).includes(OLD_STAMP));
  },
);

testInQwen("a patch works for a path with spaces, quotes and a variable's name", async (host) => {
  writeMemo(host);
  const binary = `${host.root}/it's "$HOME" \${HOME} $CLAUDE_PROJECT_DIR \`id\``;
  Deno.symlinkSync(getHookPath(host.extension), binary);
  host.setSettings(createSettingsPatch(QWEN_MEMO_CONFIG, binary, { start: [] }));
  assertStringIncludes(getLastSystemPrompt(await host.runPrompt("Carry on")), "invoice export");
}, { installed: false });
