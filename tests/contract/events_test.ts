import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { type ExtensionFixture, testCompiled } from "../support/contract.ts";
import {
  appendToLog,
  createCheckEvent,
  createCommandRecords,
  createFinding,
  createObservation,
  getLogFilePath,
  parseJsonLines,
  startCli,
} from "../support/audit_log.ts";

function writeSample(fixture: ExtensionFixture): void {
  const getTimestamp = (hour: string) => `2026-03-01T${hour}:00:00.000Z`;
  const blocked = { findings: [createFinding("git.force-push")], action: "block" as const };
  appendToLog(
    getLogFilePath(fixture),
    createCheckEvent({ subject: "a", timestamp: getTimestamp("08") }),
    createCheckEvent({ subject: "b", timestamp: getTimestamp("09"), ...blocked }),
    createObservation("before_tool_call", { parameters: { kind: "security" } }),
    createCheckEvent({
      subject: "c",
      timestamp: getTimestamp("10"),
      category: "pii_scan",
      incomplete: "too large",
    }),
  );
  appendToLog(
    getLogFilePath(fixture, 1),
    createCheckEvent({ subject: "d", session: "other", run: "run-2" }),
  );
}

async function listSubjects(fixture: ExtensionFixture, args: string[], env = {}): Promise<string> {
  const { stdout, stderr } = await fixture.runCli(["events", "--output", "json", ...args], { env });
  assertEquals(stderr, "");
  return JSON.parse(stdout).map((event: ReturnType<typeof createCheckEvent>) =>
    event.details.request.subject
  )
    .join("");
}

testCompiled("events filters and pages, newest first", async (fixture) => {
  writeSample(fixture);
  const cases = {
    "": "dcba",
    "--event-type PII_Scan": "c",
    "--category code_scan --verdict pass": "da",
    "--verdict deny,unchecked": "cb",
    "--action block": "b",
    "--result failed": "c",
    "--rule git.force-push": "b",
    "--session-id other": "d",
    "--run-id run-1": "cba",
    "--trace-id none": "",
    "--since 2026-03-01T09:00:00Z --until 2026-03-01T18:00+08:00": "b",
    "--last-hours 0.5": "d",
    "--limit 2 --offset 1": "cb",
    "--limit 0": "",
  };
  for (const [args, expected] of Object.entries(cases)) {
    assertEquals(await listSubjects(fixture, args.split(" ").filter(Boolean)), expected, args);
  }
});

testCompiled("events reads and shows times in the local time zone", async (fixture) => {
  writeSample(fixture);
  const env = { TZ: "Asia/Shanghai" };
  assertEquals(await listSubjects(fixture, ["--until", "2026-03-01 17:00"], env), "a");
  const { stdout } = await fixture.runCli(["events", "--action", "block"], { env });
  assertEquals(stdout.split("\n"), [
    "TIMESTAMP            EVENT_TYPE    VERDICT    ACTION  PROTECT  DETAIL",
    "2026-03-01 17:00:00  code_scan     deny       block   none     [git.force-push] b",
    "",
    "1 event",
    "",
  ]);
});

testCompiled("events counts and summarizes all matches, regardless of --limit", async (fixture) => {
  const runEvents = async (...args: string[]) => (await fixture.runCli(["events", ...args])).stdout;
  assertEquals([await runEvents("--count"), await runEvents("--count-by", "category")], [
    "0\n",
    "{}\n",
  ]);
  writeSample(fixture);
  assertEquals(await runEvents("--count", "--limit", "1"), "4\n");
  assertEquals(JSON.parse(await runEvents("--count-by", "category")), {
    code_scan: 3,
    pii_scan: 1,
  });
  assertEquals(JSON.parse(await runEvents("--count-by", "rule")), { "git.force-push": 1 });
  const summary = JSON.parse(await runEvents("--summary", "--output", "json"));
  assertEquals([summary.total, summary.incomplete, summary.actions], [4, 1, { block: 1 }]);
  assertEquals(summary.verdicts.code_scan, { pass: 2, warn: 0, deny: 1, unchecked: 0 });
  assertStringIncludes(await runEvents("--summary"), "1  git.force-push");
});

testCompiled("events lists 100 events by default", async (fixture) => {
  appendToLog(
    getLogFilePath(fixture),
    ...Array.from({ length: 250 }, () => createCheckEvent({ subject: "x" })),
  );
  assertEquals((await listSubjects(fixture, [])).length, 100);
  assertEquals((await listSubjects(fixture, ["--limit", "all", "--offset", "30"])).length, 220);
});

testCompiled("events names each invalid argument", async (fixture) => {
  const cases = {
    "--verdict denied": "--verdict must be one of",
    "--count-by colour": "--count-by must be one of",
    "--since yesterday": "--since must be a time",
    "--until 2026-02-30": "--until must be a time",
    "--since 2026-03-02 --until 2026-03-01": "must not be later",
    "--last-hours -1": "--last-hours must be a number above 0",
    "--last-hours 1 --since 2026-03-01": "cannot be used with",
    "--limit many": "--limit must be a whole number",
    "--count --summary": "use only one of",
    "--follow --output json": "use jsonl",
  };
  for (const [args, message] of Object.entries(cases)) {
    const { code, stdout, stderr } = await fixture.runCli(["events", ...args.split(" ")]);
    assert(code !== 0 && stdout === "", args);
    assertStringIncludes(stderr, message);
  }
});

testCompiled(
  "control characters in recorded text are escaped in every output format",
  async (fixture) => {
    const text = "\x1b]0;title\x07\x9b2J\u202egpj.exe\rforged";
    const spec = { session: text, tool: text, findings: [createFinding(text)], incomplete: text };
    appendToLog(
      getLogFilePath(fixture),
      ...createCommandRecords(text, { ...spec, protectAction: "ask" }),
    );
    const commandLines = [
      "events",
      "events --output json",
      "events --summary",
      "events --count-by session_id",
      "report",
      "report --format json",
      "export",
    ];
    for (const commandLine of commandLines) {
      const { stdout } = await fixture.runCli(commandLine.split(" "));
      assertStringIncludes(stdout, "forged");
      assert(
        ![..."\x1b\x07\x9b\u202e\r"].some((character) => stdout.includes(character)),
        commandLine,
      );
    }
    assertEquals(await listSubjects(fixture, []), text);
  },
);

testCompiled("events exits 0 when stdout is closed", async (fixture) => {
  appendToLog(getLogFilePath(fixture), ...Array.from({ length: 2000 }, () => createCheckEvent()));
  const child = startCli(fixture, ["events", "--limit", "all", "--output", "jsonl"]);
  await child.stdout.cancel();
  assertEquals([(await child.status).code, await new Response(child.stderr).text()], [0, ""]);
});

testCompiled(
  "events --follow prints the last events and then each new one, once",
  async (fixture) => {
    const createDeniedEvent = (subject: string) =>
      createCheckEvent({ subject, findings: [createFinding("a")] });
    const halfWritten = `${JSON.stringify(createDeniedEvent("3"))}\n`;
    appendToLog(
      getLogFilePath(fixture),
      createDeniedEvent("0"),
      createDeniedEvent("1"),
      createDeniedEvent("2"),
      halfWritten.slice(0, 200),
    );
    const args = "events --follow --limit 2 --verdict deny --output jsonl";
    const child = startCli(fixture, args.split(" "));
    const reader = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    async function readLines(count: number): Promise<void> {
      while (text.split("\n").length <= count) {
        const { value } = await reader.read();
        assert(value !== undefined, "events --follow has ended");
        text += value;
      }
    }
    try {
      await readLines(2);
      appendToLog(getLogFilePath(fixture), halfWritten.slice(200), createCheckEvent());
      appendToLog(getLogFilePath(fixture, 1), createDeniedEvent("4"));
      await readLines(4);
      assertEquals(parseJsonLines(text).map((event) => event.details.request.subject), [..."1234"]);
    } finally {
      child.kill();
      await Promise.all([child.status, reader.cancel()]);
    }
    assertEquals(await new Response(child.stderr).text(), "");
  },
);
