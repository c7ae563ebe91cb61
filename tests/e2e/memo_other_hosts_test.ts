import { assert, assertEquals } from "@std/assert";
import { claudeDriver } from "../support/hosts/claude.ts";
import { codexDriver } from "../support/hosts/codex.ts";
import { geminiDriver } from "../support/hosts/gemini.ts";
import { testOnHosts } from "../support/hosts/isolated_host.ts";
import { createMemoHeader, OLD_STAMP, writeMemo } from "../support/memo.ts";

const SETTINGS_FILES = {
  claude: ".claude/settings.local.json",
  gemini: ".gemini/settings.json",
  codex: "../.codex/hooks.json",
};

async function applyPatch(host, ...flags: string[]): Promise<void> {
  const { stdout } = await host.runCli(["memo", "patch", "--host", host.driver.id, ...flags]);
  host.writeFile(SETTINGS_FILES[host.driver.id], stdout);
}

testOnHosts(
  [claudeDriver, geminiDriver, codexDriver],
  "the printed Memo patch delivers and stamps the header",
  async (host) => {
    const memoDirectory = writeMemo(host);
    await applyPatch(host, "--stamp");
    const run = await host.runPrompt("Carry on");
    assert(run.didModelReceive("Move invoice export"), run.stderr);
    assert(!Deno.readTextFileSync(`${memoDirectory}/status.md`).includes(OLD_STAMP));
    assertEquals((await host.runCli(["memo", "check"])).code, 0);
  },
);

testOnHosts([claudeDriver], "a resume gets only the changed lines of the header", async (host) => {
  writeMemo(host);
  await applyPatch(host);
  await host.runPrompt("Carry on");
  writeMemo(host, createMemoHeader({ agents: ["- backend: testing"] }));
  const run = await host.runPrompt("Carry on", [], { args: ["--continue"] });
  assert(run.didModelReceive("Move invoice export"), run.stderr);
  assert(run.didModelReceive("+ - backend: testing"));
  assert(!run.didModelReceive("## Active Agents\n- backend: testing"));
});
