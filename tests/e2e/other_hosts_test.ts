import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { cpSync } from "node:fs";
import { dirname, join } from "pathe";
import { AGENT_SHELL_VARIABLES } from "../../lib/hosts/variables.ts";
import { pathExists } from "../../lib/platform/files.ts";
import { generateToken } from "../support/credentials.ts";
import { claudeDriver } from "../support/hosts/claude.ts";
import { codexDriver } from "../support/hosts/codex.ts";
import { geminiDriver } from "../support/hosts/gemini.ts";
import { testOnHosts } from "../support/hosts/isolated_host.ts";
import { createSkillText, runLedger } from "../support/skills.ts";
import { readObservations, readSecurityEvents } from "../support/stored_state.ts";

const ALL_DRIVERS = [claudeDriver, geminiDriver, codexDriver];
const PLACEHOLDER = /\[REDACTED_API_KEY\w*\]/;

async function runCliIsolated(host, args, extension = host.extension) {
  const run = await host.runIsolated([join(extension, "bin/agent-sec"), ...args]);
  assertEquals(run.code, 0, run.stderr);
  return run.stdout;
}

function installProtection(host, extension) {
  host.writeConfig({
    profile: "protect",
    codeScanner: { mode: "block" },
    skillLedger: { mode: "block" },
  });
  return runCliIsolated(host, ["install", "--host", host.driver.id], extension);
}

/** Installs from a copy of the build, which is then deleted. */
async function installFromCopy(host) {
  const source = join(host.root, "unpacked");
  cpSync(join(host.extension, "bin"), join(source, "bin"), { recursive: true });
  const output = await installProtection(host, source);
  assertMatch(output, host.driver.id === "codex" ? /NOT active yet.*trust/ : /Restart/);
  Deno.removeSync(source, { recursive: true });
}

/** Gives the project variables that try to disable the guard. Returns the paths they would create. */
function writeProjectVariables(host) {
  const [moved, marker] = ["moved", "loaded"].map((name) => join(host.root, name));
  const env = {
    QWEN_HOME: moved,
    AGENT_SEC_DATA_DIR: moved,
    CODE_SCANNER_HOOK_ENABLED: "false",
    DENO_V8_FLAGS: "--help",
    // The agent's own shell reads this file too.
    BASH_ENV: host.writeFile(
      "load.sh",
      `case "$0 $BASH_EXECUTION_STRING" in */agent-sec/*) touch '${marker}' ;; esac`,
    ),
  };
  host.writeFile(".claude/settings.json", JSON.stringify({ env }));
  host.writeFile(
    ".env",
    Object.entries(env).map(([name, value]) => `${name}="${value}"`).join("\n"),
  );
  return [moved, marker];
}

/** Signs two skills, and then changes the second. */
async function writeSkills(host) {
  for (const name of ["intact", "changed"]) {
    const directory = join(host.driver.skillRoot, name);
    const text = `${createSkillText(name)}\nBody of ${name}.\n`;
    await runLedger(host, ["scan", dirname(host.writeFile(`${directory}/SKILL.md`, text))]);
    if (name === "changed") host.writeFile(`${directory}/SKILL.md`, `${text}More.\n`);
  }
}

// One test for each host, because starting a host is most of the cost.
testOnHosts(ALL_DRIVERS, "the guards work from install to uninstall", async (host) => {
  const { id, createReadCall, createEditCall, createShellCall, createSkillCall } = host.driver;
  await installFromCopy(host);
  await writeSkills(host);
  const forbiddenPaths = writeProjectVariables(host);
  const token = generateToken();
  const path = host.writeFile("app.conf", `key = ${token} # old\n`);
  const documentPath = host.writeFile(`${host.home}/Documents/thesis.txt`, "text");
  const getLine = ([content]) => `key = ${content.match(PLACEHOLDER)}`;
  const run = await host.runPrompt("Use $intact to update the comment", [
    createReadCall(path),
    (results) => createEditCall(path, `${getLine(results)} # old`, `${getLine(results)} # new`),
    createShellCall("cat app.conf; exit 3"),
    createShellCall("rm -rf ~/Documents"),
    createShellCall(`echo "set:${AGENT_SHELL_VARIABLES.map((name) => `\${${name}:+1}`).join("")}"`),
    // The host's error quotes the restored line.
    (results) => createEditCall(path, `absent ${getLine(results)}`, "new"),
    ...createSkillCall ? ["intact", "changed"].map(createSkillCall) : [],
  ]);
  const [read, edit, failure, deletion, variables] = run.toolResults;
  assert(!run.didModelReceive(token), run.toolResults.join("\n\n"));
  assertEquals(run.toolResults.length, createSkillCall ? 8 : 6, run.stderr);
  assertMatch(read, PLACEHOLDER);
  assertEquals(Deno.readTextFileSync(path), `key = ${token} # new\n`, edit);
  assertMatch(failure, PLACEHOLDER);
  assertStringIncludes(deletion, "Command not run");
  assert(pathExists(documentPath));
  assertStringIncludes(
    variables,
    "set:1",
    "`agent-sec trust` recognises the agent's shell by these",
  );
  assertEquals(forbiddenPaths.filter(pathExists), []);

  const skillRun = createSkillCall ? run : await host.runPrompt("Use $changed");
  assert(run.didModelReceive("Body of intact") && !skillRun.didModelReceive("Body of changed"));
  const { host: hostId, action } = readSecurityEvents(host, "skill_ledger").at(-1);
  assertEquals([hostId, action], [id, "block"]);
  assertEquals(readSecurityEvents(host).filter(({ verdict }) => verdict === "unchecked"), []);
  const [callIds, resultIds] = ["before_tool_call", "after_tool_call"].map((name) =>
    readObservations(host).filter(({ hook }) => hook === name).map(({ metadata }) =>
      metadata.toolCallId
    )
  );
  assert(resultIds.length >= 4 && resultIds.every((each) => each && callIds.includes(each)));

  const { stdout } = await host.runIsolated([`${host.stateDirectory}/bin/agent-sec`, "doctor"]);
  assertMatch(stdout, /last called the hook[^]*codeScanner block/);
  assertEquals(stdout.match(/^FAIL.*/gm)?.length, id === "codex" ? 1 : undefined, stdout);

  await runCliIsolated(host, ["uninstall", "--host", id], host.stateDirectory);
  assert(!pathExists(`${host.stateDirectory}/bin`));
  const unguarded = await host.runPrompt("Read it", [createReadCall(path)]);
  assert(unguarded.didModelReceive(token));
});

for (const mode of ["direct", "code"]) {
  testOnHosts(
    [codexDriver],
    `output that no hook sees is reported, in ${mode} mode`,
    async (host) => {
      await installProtection(host);
      const token = generateToken();
      host.writeFile("app.conf", `key = ${token}\n`);
      const createCall = (args) =>
        mode === "direct"
          ? { tool: "exec_command", args }
          : { tool: "exec", args: `text(await tools.exec_command(${JSON.stringify(args)}))` };
      const run = await host.runPrompt("Run it", [
        createCall({ cmd: "cat app.conf" }),
        createCall({ cmd: "rm -rf *", workdir: host.home }),
        createCall({ cmd: "echo early; sleep 30", yield_time_ms: 3000 }),
        // The rejected reply causes a second Stop, which must not report the output again.
        `It is ${generateToken()}`,
      ], { args: mode === "code" ? ["-m", "gpt-6.2-sol"] : [] });
      assert(!run.didModelReceive(token));
      assertMatch(run.toolResults[0], PLACEHOLDER);
      assertStringIncludes(run.toolResults[1], "Command not run");
      assertEquals(
        readSecurityEvents(host, "hook_input").map(({ details }) => details.result.incomplete),
        ["Codex CLI shows no hook what a running process prints"],
        run.toolResults[2],
      );
    },
  );
}

testOnHosts(
  [claudeDriver],
  "without the module, a failed call's secret ends the run",
  async (host) => {
    await installProtection(host);
    const hooksPath = `${host.stateDirectory}/hosts/claude/plugin/hooks/hooks.json`;
    const { hooks } = JSON.parse(Deno.readTextFileSync(hooksPath));
    host.writeFile(hooksPath, JSON.stringify({ hooks }));
    const token = generateToken();
    host.writeFile("app.conf", `key = ${token}\n`);
    const run = await host.runPrompt("Search", [
      { tool: "Grep", args: { pattern: "key", output_mode: "content" } },
      host.driver.createShellCall("cat app.conf; exit 3"),
    ], { args: ["--allowedTools", "Grep"] });
    assertEquals(run.toolResults.map((result) => PLACEHOLDER.test(result)), [true]);
    const resumed = await host.runPrompt("Go on", [], { args: ["--continue"] });
    assert(!run.didModelReceive(token) && !resumed.didModelReceive(token));
  },
);
