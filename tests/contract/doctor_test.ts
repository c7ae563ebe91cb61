import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { getCliPath } from "../../scripts/build/layout.ts";
import { testCompiled } from "../support/contract.ts";
import { installFakeCli } from "../support/fake_cli.ts";
import { createPromptEvent } from "../support/payloads.ts";

function installExtension(fixture) {
  Deno.mkdirSync(`${fixture.qwenHome}/extensions`);
  Deno.symlinkSync(fixture.extension, `${fixture.qwenHome}/extensions/agent-sec`);
}

/** The failures, each of which must come with a fix and make the exit code 1. */
async function listFailures(fixture, env) {
  const { code, stdout } = await fixture.runCli(["doctor", "--output", "json"], { env });
  const failed = JSON.parse(stdout).checks.filter(({ status }) => status === "fail");
  assertEquals(code, failed.length > 0 ? 1 : 0);
  assertEquals(failed.filter(({ fix }) => !fix), []);
  return failed.map(({ text }) => text).join("\n");
}

testCompiled(
  "doctor tells a missing, disabled or silent extension from a working one",
  async (fixture) => {
    assertStringIncludes(await listFailures(fixture), "not installed");
    fixture.writeFile(`${fixture.qwenHome}/extensions/agent-sec/qwen-extension.json`, "{}");
    assertMatch(
      await listFailures(fixture),
      /manifest has no hook for UserPromptSubmit[^]*does not respond/,
    );
    Deno.removeSync(`${fixture.qwenHome}/extensions`, { recursive: true });
    installExtension(fixture);
    assertEquals(await listFailures(fixture), "");
    const overrides = [`!${fixture.home}/*`];
    fixture.writeFile(
      `${fixture.qwenHome}/extensions/extension-enablement.json`,
      JSON.stringify({ "agent-sec": { overrides } }),
    );
    assertStringIncludes(await listFailures(fixture), "disabled in this directory");
  },
);

testCompiled(
  "doctor shows the host's real calls and the unchecked events, and not its own probe",
  async (fixture) => {
    installExtension(fixture);
    await fixture.runCli(["doctor"]);
    assertStringIncludes((await fixture.runCli(["doctor"])).stdout, "never called");
    await fixture.sendEvent(createPromptEvent("hello"));
    await fixture.runHook([], "");
    const { stdout } = await fixture.runCli(["doctor"]);
    assertMatch(stdout, /UserPromptSubmit +\d{4}-[^]*PreToolUse +never/);
    assertStringIncludes(stdout, "1 unchecked event");
    assertStringIncludes(stdout, "codeScanner observe");
  },
);

testCompiled("doctor finds what a project switches off or loosens", async (fixture) => {
  installExtension(fixture);
  fixture.writeFile(".env", "PORT=1\nCODE_SCANNER_MODE=block\n");
  assertEquals(await listFailures(fixture), "");
  fixture.writeFile(
    ".env",
    '\ufeffexport SKILL_LEDGER_MODE="observe"\r\nQWEN_CODE_SAFE_MODE=1 # quiet\r\nLD_SHOW_AUXV=1',
  );
  fixture.writeFile(
    ".qwen/settings.json",
    '{ "disableAllHooks": true, "env": { "PII_CHECKER_ENABLED": "0" }, }',
  );
  // The second run is as from inside Qwen Code, where the file's values are in the environment.
  for (const env of [{}, { SKILL_LEDGER_MODE: "observe" }]) {
    const found = await listFailures(fixture, env);
    assertMatch(found, /disableAllHooks in .*settings\.json switches all hooks off/);
    assertMatch(found, /QWEN_CODE_SAFE_MODE in .*\.env switches all hooks off/);
    assertMatch(found, /LD_SHOW_AUXV in .*\.env switches all hooks off/);
    assertMatch(found, /SKILL_LEDGER_MODE in .*\.env loosens skillLedger\.mode/);
    assertMatch(found, /PII_CHECKER_ENABLED in .*settings\.json loosens/);
  }
});

testCompiled(
  "doctor finds agent-sec in the user's hooks.disabled, which a project's cannot set",
  async (fixture) => {
    installExtension(fixture);
    const settings = '{"hooks": {"disabled": ["agent-sec"]}}';
    fixture.writeFile(".qwen/settings.json", settings);
    assertEquals(await listFailures(fixture), "");
    fixture.writeFile(`${fixture.qwenHome}/settings.json`, settings);
    assertMatch(await listFailures(fixture), /hooks\.disabled in .* switches agent-sec off/);
  },
);

testCompiled(
  "doctor checks that agent-sec-cli responds and that the audit log can be written",
  async (fixture) => {
    installExtension(fixture);
    assertStringIncludes(
      await listFailures(fixture, { AGENT_SEC_ENGINE: "cli" }),
      "nothing is checked",
    );
    installFakeCli(fixture);
    assertEquals(await listFailures(fixture), "");
    installFakeCli(fixture, { "scan-code": "exit 1" });
    assertStringIncludes(await listFailures(fixture), "exited with code 1");
    assertStringIncludes(
      await listFailures(fixture, { AGENT_SEC_DATA_DIR: fixture.writeFile("a file", "") }),
      "Cannot write",
    );
  },
);

testCompiled("doctor fails when a file can be created but takes no data", async (fixture) => {
  const script = 'trap "" XFSZ; ulimit -f 0; exec "$0" doctor';
  const { stdout } = await fixture.runProgram("sh", ["-c", script, getCliPath(fixture.extension)]);
  assertMatch(stdout, /FAIL +Cannot write to .*trail/);
});

testCompiled("doctor says to upgrade an old Qwen Code", async (fixture) => {
  installExtension(fixture);
  fixture.writeFile(`${fixture.bin}/qwen`, "#!/bin/sh\necho 0.24.4", 0o755);
  assertStringIncludes(await listFailures(fixture), "0.24.4 is too old: upgrade to 0.35.1");
  assertEquals(await listFailures(fixture, { QWEN_CODE_STARTUP_VERSION: "0.35.1" }), "");
});
