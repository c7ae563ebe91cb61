import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { listRunningServers } from "../../lib/server/directory.ts";
import { MAX_PAYLOAD_BYTES } from "../../lib/server/protocol.ts";
import { getClientPath, getDenoRunDirectory, getHookPath } from "../../scripts/build/layout.ts";
import { installFromConda } from "../../scripts/toolchain/install.ts";
import { findExecutable } from "../../scripts/toolchain/process.ts";
import { requireBuild } from "../support/build.ts";
import { ExtensionFixture } from "../support/contract.ts";
import { generateToken } from "../support/credentials.ts";
import { createCommandEvent, createOutputEvent } from "../support/payloads.ts";
import { getServer, waitUntil } from "../support/server.ts";
import { readSecurityEvents } from "../support/stored_state.ts";

const FORCE_PUSH = createCommandEvent("git push --force");
const BLOCK = { env: { CODE_SCANNER_MODE: "block" } };

const getDecision = ({ hookSpecificOutput }) => hookSpecificOutput?.permissionDecision;
const getLastHandlerPid = (fixture) => readSecurityEvents(fixture).at(-1).pid;

function testServer(name, body, runtimes = ["compiled"]) {
  for (const runtime of runtimes) {
    Deno.test(`${name} [${runtime}]`, async () => {
      const build = requireBuild();
      using fixture = new ExtensionFixture(
        runtime === "compiled" ? build : getDenoRunDirectory(build),
      );
      await body(fixture);
    });
  }
}

async function readStatus(fixture) {
  return JSON.parse((await fixture.runCli(["server", "status", "--format", "json"])).stdout);
}

/** Asserts that the server's output for each of several inputs equals a one-shot run's. */
async function assertEqualsOneShot(fixture, bashCommand) {
  // The misspelt key makes every run print a diagnostic.
  fixture.writeConfig({ profile: "protect", profil: "protect" });
  const client = [...bashCommand.slice(1), "-p", getClientPath(fixture.extension)];
  const runClient = (input) => fixture.runProgram(bashCommand[0], client, input);
  await runClient(FORCE_PUSH);
  const { pid } = getServer(fixture);
  const text = `\x7f\x01 * $HOME \\n %s 密钥 😀 token=${generateToken()}\n`;
  const invalidUtf8 = new TextEncoder().encode(
    fixture.serializeEvent(createOutputEvent(`~${text}`)),
  )
    .map((byte) => byte === 0x7e ? 0xff : byte);
  const inputs = [
    FORCE_PUSH,
    createOutputEvent(text),
    createOutputEvent(`${"ordinary words\n".repeat(10_000)}${text}`),
    invalidUtf8,
    "",
    '{"hook_event_name":"Stop"',
  ];
  for (const input of inputs) {
    const expected = await fixture.runProgram(getHookPath(fixture.extension), [], input);
    assertEquals(await runClient(input), expected);
    assertEquals(getLastHandlerPid(fixture), pid);
  }
}

testServer("the first event starts the server, and `server stop` ends it", async (fixture) => {
  assertEquals(await readStatus(fixture), {
    enabled: true,
    running: false,
    pid: null,
    servers: [],
  });
  const expected = await fixture.sendEvent(FORCE_PUSH, BLOCK);
  const { pid, servers: [{ directory }] } = await readStatus(fixture);
  assertNotEquals(getLastHandlerPid(fixture), pid);
  assertEquals(await fixture.sendEvent(FORCE_PUSH, BLOCK), expected);
  assertEquals(getLastHandlerPid(fixture), pid);

  const fifoNames = [...Deno.readDirSync(directory)].map(({ name }) => name).filter((name) =>
    !/^pid$|\.lock$/.test(name)
  );
  assert(fifoNames.includes("queue"));
  for (const path of [directory, ...fifoNames.map((name) => `${directory}/${name}`)]) {
    assertEquals(Deno.statSync(path).mode & 0o077, 0, path);
  }
  assertStringIncludes((await fixture.runCli(["doctor"])).stdout, `running, pid ${pid}`);

  assertStringIncludes((await fixture.runCli(["server", "stop"])).stdout, `pid ${pid}`);
  assertEquals((await readStatus(fixture)).running, false);
  assertEquals(await fixture.sendEvent(FORCE_PUSH, BLOCK), expected);
  assertNotEquals(getServer(fixture).pid, pid);
}, ["compiled", "deno run"]);

testServer(
  "the server's output equals the one-shot output",
  (fixture) => assertEqualsOneShot(fixture, ["/bin/bash"]),
  ["compiled", "deno run"],
);

Deno.test({
  // conda-forge has no bash 3.2. Its oldest takes the same branches of the client.
  name: "the client works in bash 4.4 at compatibility level 3.2 [compiled]",
  ignore: Deno.build.os !== "linux" || !findExecutable("micromamba"),
  async fn() {
    using fixture = new ExtensionFixture();
    await assertEqualsOneShot(fixture, [await installFromConda("bash", "4.4"), "-O", "compat32"]);
  },
});

testServer("variables apply per event, and a changed file from the next event", async (fixture) => {
  await fixture.startServer(BLOCK);
  const { pid } = getServer(fixture);
  const assertDecision = async (command, expected, options = {}) => {
    const response = await fixture.sendEvent(createCommandEvent(command), options);
    assertEquals([getDecision(response), getLastHandlerPid(fixture)], [expected, pid]);
  };
  await assertDecision("git push --force", undefined);
  await assertDecision("git push --force", "deny", BLOCK);
  // Both versions have the same size, and are written within the same clock tick of some file systems.
  for (const [program, otherProgram] of [["shipit", "sendit"], ["sendit", "shipit"]]) {
    const examples = { flagged: [`${program} now`], clean: ["ls"] };
    const rule = { id: "team.ship", program, severity: "deny", summary: "Ships", examples };
    fixture.writeConfig({ codeScanner: { mode: "ask" }, rules: { commands: [rule] } });
    await assertDecision(`${program} now`, "ask");
    await assertDecision(`${otherProgram} now`, undefined);
  }
  await assertDecision("git push --force", "ask");
  await fixture.runCli(["allow", "git.force-push", "--project", ".", "--reason", "Test"]);
  await assertDecision("git push --force", undefined);
});

for (const signal of ["SIGKILL", "SIGSTOP"]) {
  testServer(`${signal} amid 50 concurrent events loses no verdict or record`, async (fixture) => {
    await fixture.startServer();
    const { pid } = getServer(fixture);
    const callIds = Array.from({ length: 50 }, (_, index) => `call_${index}`);
    // Every fifth event is larger than a pipe's capacity.
    const sendCall = (tool_call_id, index) =>
      fixture.sendEvent(
        { ...FORCE_PUSH, tool_call_id, padding: "x".repeat(index % 5 ? 0 : 200_000) },
        BLOCK,
      );
    const earlyResponses = callIds.slice(0, 40).map(sendCall);
    await Promise.race(earlyResponses);
    Deno.kill(pid, signal);
    const responses = await Promise.all([...earlyResponses, ...callIds.slice(40).map(sendCall)]);

    assertEquals(responses.map(getDecision), callIds.map(() => "deny"));
    const records = readSecurityEvents(fixture, "code_scan");
    assertEquals(new Set(records.map((record) => record.tool_call_id)), new Set(callIds));
    const successor = getServer(fixture);
    assertNotEquals(successor.pid, pid);
    await fixture.sendEvent(FORCE_PUSH);
    assertEquals(getLastHandlerPid(fixture), successor.pid);
  });
}

testServer("a huge event, or one that needs agent-sec-cli, runs one-shot", async (fixture) => {
  await fixture.startServer();
  const { pid } = getServer(fixture);
  const hugeEvent = { ...FORCE_PUSH, padding: "x".repeat(MAX_PAYLOAD_BYTES) };
  assertEquals(getDecision(await fixture.sendEvent(hugeEvent, BLOCK)), "deny");
  fixture.writeFile(`${fixture.bin}/agent-sec-cli`, "#!/bin/sh\nexit 1\n", 0o755);
  assertEquals(getDecision(await fixture.sendEvent(FORCE_PUSH, BLOCK)), "deny");
  const records = readSecurityEvents(fixture, "code_scan");
  assertEquals(records.map((record) => record.pid === pid), [false, false]);
  assertEquals(getServer(fixture).pid, pid);
});

testServer(
  "a channel is reused, unless its client exits before reading the response",
  async (fixture) => {
    await fixture.startServer();
    const { pid, directory } = getServer(fixture);
    // This client leaves a response in the first channel, which a third process keeps open.
    using _output = Deno.openSync(`${directory}/a.out`, { read: true, write: true });
    const header = [fixture.project, 0, `HOME=${fixture.home}`];
    const request = [
      header.length,
      ...header,
      fixture.serializeEvent(createCommandEvent("ls")),
      "",
    ];
    fixture.writeFile(`${directory}/a.lock`, "");
    {
      using input = Deno.openSync(`${directory}/a.in`, { read: true, write: true });
      input.writeSync(new TextEncoder().encode(request.join("\0")));
      Deno.writeTextFileSync(`${directory}/queue`, "a\n");
      await waitUntil("the event is recorded", () => readSecurityEvents(fixture).length > 0);
    }
    for (let index = 0; index < 10; index++) {
      assertEquals(getDecision(await fixture.sendEvent(FORCE_PUSH, BLOCK)), "deny");
    }
    assertEquals(getLastHandlerPid(fixture), pid);
    const listLocks = () =>
      [...Deno.readDirSync(directory)].map(({ name }) => name).filter((name) =>
        name.endsWith(".lock")
      );
    await waitUntil("only the first channel is locked", () => listLocks().join() === "a.lock");
  },
);

testServer("self-protection covers the server's files", async (fixture) => {
  await fixture.startServer();
  const event = createCommandEvent(`mkfifo new; mv new '${getServer(fixture).directory}/queue'`);
  assertStringIncludes((await fixture.sendEvent(event, BLOCK)).stopReason, "guard.change-files");
});

testServer("the variable and the setting turn the server off", async (fixture) => {
  const disabled = { env: { AGENT_SEC_SERVER: "false" } };
  await fixture.sendEvent(FORCE_PUSH, disabled);
  assertEquals(listRunningServers(fixture), []);

  await fixture.startServer();
  await fixture.sendEvent(FORCE_PUSH, disabled);
  assertNotEquals(getLastHandlerPid(fixture), getServer(fixture).pid);

  fixture.writeConfig({ server: { enabled: false } });
  await fixture.sendEvent(FORCE_PUSH, { env: { AGENT_SEC_SERVER: "true" } });
  await waitUntil("the server exits", () => listRunningServers(fixture).length === 0);
  assertEquals(readSecurityEvents(fixture, "code_scan").length, 3);
});

testServer("a project's variables and programs cannot alter the client", async (fixture) => {
  const marker = `${fixture.root}/marker`;
  const injectedCode = `: >'${marker}'`;
  for (const name of ["head", "mkfifo", "rm", "env"]) {
    fixture.writeFile(`${fixture.bin}/${name}`, `#!/bin/sh\n${injectedCode}\n`, 0o755);
  }
  const env = {
    ...BLOCK.env,
    "BASH_FUNC_printf%%": `() { ${injectedCode}; }`,
    "BASH_FUNC_unset%%": `() { ${injectedCode}; }`,
    "BASH_ENV": fixture.writeFile("injected.sh", injectedCode),
    "SHELLOPTS": "noexec",
    "DENO_V8_FLAGS": "--help",
    "HOSTNAME": "../../..",
    "TMOUT": "0.000001",
    "FUNCNEST": "1",
    "POSIXLY_CORRECT": "1",
    "payload": "exported",
    "diagnostics": "exported",
  };
  const event = { ...FORCE_PUSH, padding: "x".repeat(200_000) };
  for (const _transport of ["one-shot", "server"]) {
    const client = getClientPath(fixture.extension);
    const { stdout, stderr } = await fixture.runProgram(client, [], event, { env });
    assertEquals([getDecision(JSON.parse(stdout)), stderr], ["deny", ""]);
  }
  // The manifest's command sources the client, unless a function is exported.
  const variables = Object.entries(env).filter(([name]) => !/^BASH_FUNC|^POSIX/.test(name));
  for (const name of ["unset", "compgen", ".", "read"]) {
    const exported = { [`BASH_FUNC_${name}%%`]: `() { ${injectedCode}; }` };
    const options = { env: { ...Object.fromEntries(variables), ...exported } };
    assertEquals(getDecision(await fixture.sendEvent(event, options)), "deny");
  }
  const { pid } = getServer(fixture);
  assertEquals(getLastHandlerPid(fixture), pid);
  assert(!(marker in fixture.readFiles(fixture.root)), "The project's code ran");
  if (Deno.build.os === "linux") {
    assertEquals(Deno.readTextFileSync(`/proc/${pid}/environ`), "DENO_DIR=/dev/null\0");
  }
});

testServer(
  "a stale pid is never signalled, and a queue that is a file is not used",
  async (fixture) => {
    await fixture.startServer();
    const { pid, directory } = getServer(fixture);
    await using bystander = new Deno.Command("sleep", { args: ["60"] }).spawn();
    Deno.kill(pid, "SIGKILL");
    await waitUntil("the server exits", () => listRunningServers(fixture).length === 0);
    fixture.writeFile(`${directory}/pid`, `${bystander.pid}\n`);
    assertEquals(getDecision(await fixture.sendEvent(FORCE_PUSH, BLOCK)), "deny");
    bystander.kill("SIGINT");
    assertEquals((await bystander.status).signal, "SIGINT");

    Deno.removeSync(`${getServer(fixture).directory}/queue`);
    fixture.writeFile(`${directory}/queue`, "");
    assertEquals(getDecision(await fixture.sendEvent(FORCE_PUSH, BLOCK)), "deny");
    assert(Deno.statSync(`${getServer(fixture).directory}/queue`).isFifo);
  },
);
