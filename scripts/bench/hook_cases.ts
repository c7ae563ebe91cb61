import type { JsonObject } from "../../lib/core/json.ts";
import { quoteShellWord } from "../../lib/text/shell_quote.ts";
import type { ExtensionFixture } from "../../tests/support/contract.ts";
import { generateToken } from "../../tests/support/credentials.ts";
import { GitFixture } from "../../tests/support/git.ts";
import { writeMemo } from "../../tests/support/memo.ts";
import {
  createCommandEvent,
  createOutputEvent,
  createPromptEvent,
  createSkillEvent,
  createStopEvent,
  loadEvent,
} from "../../tests/support/payloads.ts";
import { getHookPath } from "../build/layout.ts";
import { type BenchmarkCase, createHookInvocation } from "./case.ts";
import { COMMANDS, KB, MB, PROMPTS, readSamples, type TextKind } from "./inputs.ts";
import { SAFETY_NET, SHELLFIRM } from "./peer_cases.ts";
import { installSlowCli, SKILL, SLOW_CLI_MS, writeSkills } from "./fixtures.ts";

const EMPTY_RESPONSE = /^\{\}\s*$/;
/** Real text may contain a finding, but its scan must be complete. */
const CHECKED = /^\{(?![^]*(?:checked nothing|not fully checked))/i;

type Events = (fixture: ExtensionFixture) => JsonObject[] | Promise<JsonObject[]>;

function createHookCase(
  name: string,
  events: Events,
  rest: Partial<BenchmarkCase> = {},
): BenchmarkCase {
  return {
    name: `hook: ${name}`,
    launchMode: "hook",
    expectedOutput: EMPTY_RESPONSE,
    prepare: async (fixture) =>
      (await events(fixture)).map((event) => createHookInvocation(fixture, event)),
    ...rest,
  };
}

function createOutputCase(
  kind: TextKind,
  bytes: number,
  count: number,
  rest: Partial<BenchmarkCase>,
): BenchmarkCase {
  const size = bytes < MB ? `${bytes / KB} KB` : `${bytes / MB} MB`;
  const events = async () =>
    (await readSamples(kind, bytes, count)).map((text) => createOutputEvent(text));
  return createHookCase(`${size} of tool output, ${kind}`, events, {
    expectedOutput: CHECKED,
    ...rest,
  });
}

function createFiles(directory: string, count: number): Record<string, string> {
  const paths = Array.from({ length: count }, (_, index) => `${directory}/${index}.md`);
  return Object.fromEntries(paths.map((path) => [path, `${path}\n`.repeat(50)]));
}

function createLargeRepository({ project }: ExtensionFixture): GitFixture {
  const git = new GitFixture(project);
  for (let index = 0; index < 100; index++) git.writeFiles(createFiles(`src/${index}`, 100));
  git.commitFiles({});
  return git;
}

function createSlowCliCase(name: string, event: JsonObject): BenchmarkCase {
  const events = (fixture: ExtensionFixture) => {
    installSlowCli(fixture);
    return [event];
  };
  // A total below two calls' duration shows that they overlapped.
  const target = { ms: 1.5 * SLOW_CLI_MS };
  return createHookCase(`${name}, ${SLOW_CLI_MS} ms agent-sec-cli`, events, {
    isSlow: true,
    target,
  });
}

function createMemoCase(event: string, expectedOutput: RegExp): BenchmarkCase {
  return {
    name: `memo: ${event}`,
    launchMode: "hook",
    expectedOutput,
    prepare(fixture) {
      writeMemo(fixture);
      const args = ["-c", `${quoteShellWord(getHookPath(fixture.extension))} memo`];
      return [{ program: "bash", args, stdin: fixture.serializeEvent(loadEvent(event)) }];
    },
  };
}

export const HOOK_CASES: BenchmarkCase[] = [
  createHookCase("batch of one result", () => [loadEvent("PostToolBatch")]),
  createHookCase("typical prompt", () => PROMPTS.map((prompt) => createPromptEvent(prompt)), {
    target: { ratio: 0.3 },
  }),
  createHookCase("typical command", () => COMMANDS.map((command) => createCommandEvent(command)), {
    target: { ratio: 0.3 },
    peerNames: [SAFETY_NET, SHELLFIRM],
  }),
  createHookCase("typical command, one-shot", (fixture) => {
    fixture.env.AGENT_SEC_SERVER = "false";
    return COMMANDS.map((command) => createCommandEvent(command));
  }, { target: { ratio: 2.5 } }),
  createHookCase(
    "shell script",
    () => [createCommandEvent('for f in src/*.ts; do cp "$f" "build/$(basename "$f")"; done')],
  ),
  createHookCase("destructive command", () => [createCommandEvent("git push --force")], {
    expectedOutput: /"ask"/,
  }),
  createHookCase("command that needs git, among 10,000 files", (fixture) => {
    createLargeRepository(fixture);
    return [createCommandEvent("git reset --hard")];
  }, { target: { ratio: 2 } }),
  createHookCase("checkpoint of 100 files, among 10,000 files", (fixture) => {
    const git = createLargeRepository(fixture);
    // Each round deletes other contents, so that none is already in the store.
    return Array.from({ length: 50 }, (_, round) => {
      git.writeFiles(createFiles(`notes/${round}`, 100));
      return createCommandEvent(`rm -r notes/${round}`);
    });
  }, { expectedOutput: /A checkpoint of 100 files/, target: { ratio: 2 } }),
  createHookCase("file write", async (fixture) => {
    const file_path = `${fixture.project}/src/app.js`;
    return (await readSamples("code", 4 * KB, 5))
      .map((content) => loadEvent("PreToolUse-write_file", { tool_input: { file_path, content } }));
  }, { expectedOutput: CHECKED }),
  createHookCase("short tool output", () => [loadEvent("PostToolUse-run_shell_command")]),
  createOutputCase("code", 25 * KB, 15, { target: { ratio: 0.4 } }),
  createOutputCase("prose", 25 * KB, 15, { target: { ratio: 0.4 } }),
  createOutputCase("Chinese", 25 * KB, 5, { target: { ratio: 0.4 } }),
  createOutputCase("code", MB, 5, { target: { ratio: 2 } }),
  createOutputCase("prose", MB, 2, { target: { ratio: 2 } }),
  createOutputCase("code", 10 * MB, 1, { isSlow: true }),
  createHookCase(
    "tool output with a secret",
    () => [createOutputEvent(`TOKEN=${generateToken()}\n`)],
    {
      expectedOutput: /REDACTED/,
    },
  ),
  createHookCase("failed tool", () => [loadEvent("PostToolUseFailure-run_shell_command")]),
  createHookCase("typed skill, unmanaged", () => [loadEvent("UserPromptExpansion-slash-skill")]),
  createHookCase("skill of 20 files among 100", async (fixture) => {
    await writeSkills(fixture);
    return [createSkillEvent(SKILL)];
  }),
  createHookCase(
    "stop",
    () => [createStopEvent("The test failed because the clock was frozen. It passes now.")],
  ),
  createHookCase("stop failure", () => [loadEvent("StopFailure")]),
  {
    name: "hook: asynchronous entry, no agent-sec-cli",
    launchMode: "hook",
    expectedOutput: EMPTY_RESPONSE,
    // The shell may exit before we have written, which the host ignores and spawnSync reports as an error.
    prepare: (
      fixture,
    ) => [{ ...createHookInvocation(fixture, createCommandEvent(""), true), stdin: "" }],
  },
  createSlowCliCase("prompt", createPromptEvent(PROMPTS[0])),
  createSlowCliCase("command", createCommandEvent(COMMANDS[3])),
  createMemoCase("SessionStart-startup", /additionalContext/),
  createMemoCase("PreCompact-manual", /additionalContext/),
  createMemoCase("Stop", EMPTY_RESPONSE),
];
