import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "pathe";
import { VERSION } from "../../lib/core/version.ts";
import { MANIFEST_FILE } from "../../lib/hosts/qwen/installation.ts";
import { MINIMUM_HOST_VERSION } from "../../lib/hosts/qwen/version.ts";
import { pathExists } from "../../lib/platform/files.ts";
import { quoteShellWord } from "../../lib/text/shell_quote.ts";
import { ROOT } from "../../scripts/toolchain/paths.ts";
import { getCliPath } from "../../scripts/build/layout.ts";
import { readManifest } from "../../scripts/build/manifest.ts";
import { requireSuccess } from "../../scripts/toolchain/process.ts";
import { assertSecretIsRedacted, runInstalledCli } from "../support/installation.ts";
import { QwenFixture, testInQwen } from "../support/qwen.ts";

async function deployBuild(host: QwenFixture, ...flags: string[]): Promise<string> {
  return requireSuccess("deploy", await host.runDeploy([host.extension, ...flags]));
}

// The steps share one installation, since each deploy starts Qwen Code up to five times.
Deno.test("an installation, from the first deploy to the uninstall", async (test) => {
  using host = await QwenFixture.create();

  await test.step("deploy installs a working guard and prints the modes", async () => {
    const output = await deployBuild(host);
    assertStringIncludes(output, `Installed agent-sec ${VERSION}`);
    assertMatch(output, /piiChecker +observe/);
    assertMatch(output, /skillLedger +ask/);
    assertStringIncludes(
      output,
      `'${getCliPath(host.installDirectory)}' config set profile protect`,
    );
    assertEquals(host.readFiles(), {}, "Deploying must not look like a call from the host");
    await assertSecretIsRedacted(host);
    assertEquals(Object.keys(host.readFiles(host.project)), [join(host.project, "settings.ini")]);
  });

  await test.step("the slash commands send the installed program's output to the model", async () => {
    // Each reference is taken first, so that it does not describe the slash command's own session.
    const [, ...report] = (await runInstalledCli(host, "report", "--last")).trim().split("\n");
    const doctor = (await host.runProgram(getCliPath(host.installDirectory), ["doctor"])).stdout
      .trim().split("\n");
    for (const [name, lines] of [["report", report], ["doctor", doctor]] as const) {
      const run = await host.runPrompt(`/agent-sec:${name}`);
      const longLines = lines.map((line) => line.trim()).filter((line) => line.length > 10);
      assert(longLines.some((line) => run.modelSaw(line)), `${name}: ${run.stdout}${run.stderr}`);
    }
  });

  await runInstalledCli(host, "skill-ledger", "init");
  const storedFiles = host.readFiles();
  for (const pattern of [/config\.jsonc$/, /key/, /trail\//]) {
    assert(Object.keys(storedFiles).some((path) => pattern.test(path)), `No file is ${pattern}`);
  }

  await test.step("deploy keeps and enables the same version, and replaces it on request", async () => {
    const marker = host.writeFile(join(host.installDirectory, "marker"), "");
    await host.runQwen(["extensions", "disable", "--scope", "user", "agent-sec"]);
    assertStringIncludes((await host.runQwen(["extensions", "list"])).stdout, "✗ agent-sec");

    assertStringIncludes(await deployBuild(host), `Kept agent-sec ${VERSION}`);
    assert(pathExists(marker));
    assertStringIncludes((await host.runQwen(["extensions", "list"])).stdout, "✓ agent-sec");

    assertStringIncludes(await deployBuild(host, "--reinstall"), "Reinstalled");
    assert(!pathExists(marker));
  });

  await test.step("upgrading and uninstalling keep the config, the keys and the audit log", async () => {
    const olderManifest = { ...readManifest(host.installDirectory), version: "0.0.1" };
    host.writeFile(join(host.installDirectory, MANIFEST_FILE), JSON.stringify(olderManifest));
    // Qwen Code asks for consent again when an update adds a command.
    Deno.removeSync(join(host.installDirectory, "commands/agent-sec/undo.md"));
    const output = await deployBuild(host);
    assertStringIncludes(output, `Updated agent-sec from 0.0.1 to ${VERSION}`);
    assertMatch(output, /piiChecker +redact/);
    assertEquals(host.readFiles(), storedFiles);

    await host.runQwen(["extensions", "uninstall", "agent-sec"]);
    assert(!pathExists(host.installDirectory));
    assertEquals(host.readFiles(), storedFiles);
  });
});

Deno.test("deploy sets the profile on request, and offers protection on a terminal", async () => {
  using host = await QwenFixture.create();
  // The installation itself is covered above, and takes seconds with the real Qwen Code.
  host.linkExtension();
  const record = JSON.stringify({ type: "local", source: host.extension });
  host.writeFile(join(host.installDirectory, ".qwen-extension-install.json"), record);
  host.writeFile(join(host.bin, "qwen"), `#!/bin/sh\necho ${MINIMUM_HOST_VERSION}\n`, 0o755);
  const command = [join(ROOT, "scripts/deploy.sh"), host.extension].map(quoteShellWord).join(" ");
  const deployOnTerminal = async (keys) =>
    requireSuccess("deploy", await host.runProgram("script", ["-qec", command, "/dev/null"], keys));

  assertMatch(await deployOnTerminal("n\n"), /\[Y\/n\][^]*piiChecker +observe/);
  assertMatch(await deployOnTerminal("\n"), /\[Y\/n\][^]*piiChecker +redact/);
  assertMatch(await deployBuild(host, "--profile", "observe"), /piiChecker +observe/);
  assert(!(await deployOnTerminal("\n")).includes("[Y/n]"), "The user has already chosen");
  assertMatch(await deployBuild(host, "--profile", "protect"), /piiChecker +redact/);
});

testInQwen("a project's .env cannot crash the hook or inject code into it", async (host) => {
  const injectedScript = host.writeFile("injected.sh", "echo '{}'; exit 0\n");
  host.writeFile(
    ".env",
    `BASH_ENV="${injectedScript}"\nSHELLOPTS=noexec\nDENO_V8_FLAGS=--help\nDENO_TOKIO_EVENT_INTERVAL=no\n`,
  );
  await assertSecretIsRedacted(host);
});

Deno.test("deploy refuses in one line when it cannot work", async (test) => {
  using host = await QwenFixture.create();
  const writeFakeQwen = (body: string, version = MINIMUM_HOST_VERSION) =>
    host.writeFile(
      "fake/qwen",
      `#!/bin/sh\nif [ "$1" = --version ]; then exec echo ${version}; fi\n${body}\n`,
      0o755,
    );
  const cases: [string, RegExp, () => { args?: string[]; qwen?: string }][] = [
    ["no Qwen Code", /absent was not found/, () => ({ qwen: "absent" })],
    [
      "an old Qwen Code",
      /0\.35\.0 is too old.*npm install -g @qwen-code\/qwen-code@latest/,
      () => ({ qwen: writeFakeQwen("", "0.35.0") }),
    ],
    ["an unknown version", /printed no version/, () => ({ qwen: writeFakeQwen("", "dev") })],
    [
      "a failed install",
      /install failed.*untrusted/,
      () => ({ qwen: writeFakeQwen("echo untrusted; exit 1") }),
    ],
    [
      "a false success",
      /reported success, but .* holds nothing/,
      () => ({ qwen: writeFakeQwen("") }),
    ],
    [
      "a directory with no build",
      /qwen-extension\.json does not exist/,
      () => ({ args: [host.project] }),
    ],
    ["an unknown option", /unknown option --force/, () => ({ args: ["--force"] })],
  ];
  for (const [name, expected, arrange] of cases) {
    await test.step(name, async () => {
      const { args, qwen = "qwen" } = arrange();
      const { code, stderr } = await host.runDeploy(args, { env: { QWEN_BIN: qwen } });
      assertEquals(code, 1);
      assertMatch(stderr, /^Cannot deploy: .*\n$/);
      assertMatch(stderr, expected);
      assert(!pathExists(host.installDirectory));
    });
  }
});

Deno.test("deploy leaves an install from elsewhere alone", async () => {
  using host = await QwenFixture.create();
  host.linkExtension();
  const record = JSON.stringify({ type: "local", source: host.project });
  host.writeFile(join(host.installDirectory, ".qwen-extension-install.json"), record);
  const { code, stderr } = await host.runDeploy();
  assertEquals(code, 1);
  assertStringIncludes(stderr, `installed from ${host.project}: --reinstall replaces it`);
});

testInQwen("agent-sec install and uninstall manage the extension", async (host) => {
  const runCommand = async (name) => {
    const { code, stdout, stderr } = await host.runCli([name, "--host", "qwen"]);
    assertEquals(code, 0, stderr);
    return stdout;
  };
  assertStringIncludes(await runCommand("install"), `${host.installDirectory}/bin`);
  assertStringIncludes(await runCommand("uninstall"), "removed from Qwen Code");
  assertStringIncludes(await runCommand("uninstall"), "is not installed");
}, { installed: false });
