import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "pathe";
import { pathExists } from "../../lib/platform/files.ts";
import { ROOT } from "../../scripts/toolchain/paths.ts";
import { ExtensionFixture } from "../support/contract.ts";

const PLUGIN_ID = "agent-sec@agent-sec";
const CODEX_CONFIG = `[plugins."${PLUGIN_ID}"]
enabled = true
[hooks.state."${PLUGIN_ID}:hooks/hooks.json:stop:0:0"]
trusted_hash = "sha256:0"
`;

function installFakeHost(fixture, program, script) {
  fixture.writeFile(join(fixture.bin, program), `#!/bin/sh\n${script}\n`, 0o755);
}

async function listFailures(fixture) {
  const { checks } = JSON.parse((await fixture.runCli(["doctor", "--format", "json"])).stdout);
  return checks.filter(({ status }) => status === "fail").map(({ text }) => text).join("\n");
}

Deno.test("install names a missing or failing host, and uninstall keeps a registered plugin", async () => {
  using fixture = new ExtensionFixture();
  const runCommand = (name) => fixture.runCli([name, "--host", "gemini"]);
  assertMatch((await runCommand("install")).stderr, /gemini is not on PATH/);
  assertEquals(fixture.readFiles(), {});

  installFakeHost(fixture, "gemini", "echo 'blocked by policy' >&2; exit 3");
  const { code, stderr } = await runCommand("install");
  assertEquals(code, 1);
  assertMatch(stderr, /exited with code 3: blocked by policy/);

  fixture.writeFile(`${fixture.home}/.gemini/extensions/agent-sec/gemini-extension.json`, "{}");
  assertMatch((await runCommand("uninstall")).stderr, /Cannot remove the plugin/);
  assertEquals(pathExists(`${fixture.stateDirectory}/hosts/gemini/agent-sec`), true);
});

Deno.test("doctor reports each setting that disables an installed plugin", async () => {
  using fixture = new ExtensionFixture();
  const { home } = fixture;
  const registrations = {
    claude: [".claude/plugins/installed_plugins.json", `{"plugins":{"${PLUGIN_ID}":[]}}`],
    gemini: [".gemini/extensions/agent-sec/gemini-extension.json", "{}"],
    codex: [".codex/config.toml", `\uFEFF${CODEX_CONFIG.replaceAll("\n", "\r\n")}`],
  };
  fixture.writeFile(`${home}/.codex/config.toml`, "not TOML");
  for (const [id, [path, text]] of Object.entries(registrations)) {
    if (id === "codex") {
      assertEquals(await listFailures(fixture), "");
      Deno.removeSync(`${home}/${path}`);
    }
    installFakeHost(fixture, id, "true");
    assertEquals((await fixture.runCli(["install", "--host", id])).code, 0);
    fixture.writeFile(`${home}/${path}`, text);
  }
  assertEquals(await listFailures(fixture), "");

  fixture.writeFile(".claude/settings.json", `{"enabledPlugins":{"${PLUGIN_ID}":false}}`);
  fixture.writeFile(".claude/settings.local.json", '{"disableAllHooks":true}');
  fixture.writeFile(
    ".gemini/settings.json",
    '{"hooksConfig":{"enabled":false,"disabled":["agent-sec"]}}',
  );
  fixture.writeFile(".codex/config.toml", "[features]\nhooks = false");
  assertEquals((await listFailures(fixture)).match(/^\S+/gm), [
    ...["disableAllHooks", "enabledPlugins", "hooksConfig.enabled", "hooksConfig.disabled"],
    "features.hooks",
  ]);
});

Deno.test("deploy.sh --host installs a built extension without Qwen Code", async () => {
  using fixture = new ExtensionFixture();
  installFakeHost(fixture, "claude", `echo "$@" > '${fixture.root}/arguments'`);
  const args = [fixture.extension, "--host", "claude"];
  const { code, stdout, stderr } = await fixture.runProgram(join(ROOT, "scripts/deploy.sh"), args);
  assertEquals(code, 0, stderr);
  assertStringIncludes(stdout, "Restart Claude Code");
  assertMatch(Deno.readTextFileSync(`${fixture.root}/arguments`), /^plugin install agent-sec /);
});

Deno.test("doctor and scan report a project's loader variables for Claude Code", async () => {
  using fixture = new ExtensionFixture();
  const registry = `{"plugins":{"${PLUGIN_ID}":[]}}`;
  fixture.writeFile(`${fixture.home}/.claude/plugins/installed_plugins.json`, registry);
  const env = { LD_PRELOAD: "./a.so", LD_LIBRARY_PATH: "lib", DYLD_LIBRARY_PATH: "" };
  fixture.writeFile(".claude/settings.json", JSON.stringify({ env }));
  for (const output of [await listFailures(fixture), (await fixture.runCli(["scan"])).stdout]) {
    assertEquals(output.match(/\w*LD_\w+/g), ["LD_PRELOAD", "LD_LIBRARY_PATH"]);
  }
});
