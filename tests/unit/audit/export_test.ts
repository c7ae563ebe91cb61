import { assert, assertEquals, assertRejects } from "@std/assert";
import { exportRecords } from "../../../lib/audit/export/export_records.ts";
import { encodeLogRecord } from "../../../lib/audit/export/otlp.ts";
import { loadProgress, saveProgress } from "../../../lib/audit/export/progress.ts";
import { AuditLogReader } from "../../../lib/audit/read/reader.ts";
import type { SecurityEvent } from "../../../lib/audit/record.ts";
import { Sandbox } from "../../support/sandbox.ts";
import {
  appendToLog,
  createCheckEvent,
  createFinding,
  createObservation,
  getLogDirectory,
  getLogFilePath,
  parseExportedIds,
} from "../../support/audit_log.ts";

const getOutputPath = (sandbox: Sandbox) => `${sandbox.root}/otlp.jsonl`;
const getProgressPath = (sandbox: Sandbox) => `${getLogDirectory(sandbox)}/export-default.json`;
const readExportedIds = (sandbox: Sandbox) =>
  parseExportedIds(Deno.readTextFileSync(getOutputPath(sandbox)));
const listEventIds = (events: SecurityEvent[]) => events.map((event) => event.event_id);

function runExport(
  sandbox: Sandbox,
  reader = new AuditLogReader(getLogDirectory(sandbox)),
  securityOnly = false,
) {
  return exportRecords(reader, {
    cursorName: "default",
    output: getOutputPath(sandbox),
    securityOnly,
  });
}

Deno.test("encodeLogRecord() follows the OTLP/JSON encoding", () => {
  const timestamp = "2027-01-02T03:04:05.678Z";
  const event = createCheckEvent({
    timestamp,
    findings: [createFinding("a.b")],
    subject: "half \ud800",
  });
  const { attributes, ...record } = JSON.parse(encodeLogRecord(event));
  assertEquals(record, {
    timeUnixNano: "1798859045678000000",
    observedTimeUnixNano: "1798859045678000000",
    severityNumber: 17,
    severityText: "ERROR",
    eventName: "agent_sec.code_scan",
    body: { stringValue: "code_scan deny: a.b" },
  });
  const getAttribute = (key: string) =>
    attributes.find((a: { key: string }) => a.key === key)?.value;
  assertEquals(getAttribute("process.pid"), { intValue: String(event.pid) });
  assertEquals(getAttribute("agent_sec.rules"), {
    arrayValue: { values: [{ stringValue: "a.b" }] },
  });
  assertEquals(getAttribute("agent_sec.subject"), { stringValue: "half \ufffd" });
  assertEquals(getAttribute("agent_sec.call_id"), undefined);
});

Deno.test("encodeLogRecord() keeps the types of metrics, and encodes nested ones as JSON text", () => {
  const metrics = { success: false, duration_ms: 1.5, parameters: { a: [1] } };
  const { attributes } = JSON.parse(encodeLogRecord(createObservation("after_agent_run", metrics)));
  assertEquals(attributes.slice(-3), [
    { key: "agent_sec.metrics.success", value: { boolValue: false } },
    { key: "agent_sec.metrics.duration_ms", value: { doubleValue: 1.5 } },
    { key: "agent_sec.metrics.parameters", value: { stringValue: '{"a":[1]}' } },
  ]);
});

Deno.test("exports neither skip nor repeat across rotation, a late writer and retention", async () => {
  using sandbox = new Sandbox();
  const events = Array.from({ length: 5 }, () => createCheckEvent());
  const files = [
    getLogFilePath(sandbox, 0, 1),
    getLogFilePath(sandbox),
    getLogFilePath(sandbox, 1),
    getLogFilePath(sandbox),
  ];
  for (const [index, file] of files.entries()) {
    appendToLog(file, events[index]);
    assertEquals([await runExport(sandbox), await runExport(sandbox)], [1, 0]);
  }
  Deno.removeSync(files[0]);
  appendToLog(getLogFilePath(sandbox, 1), events[4]);
  await runExport(sandbox);
  assertEquals(readExportedIds(sandbox), listEventIds(events));
  assertEquals(Object.keys(loadProgress(getProgressPath(sandbox)).cursor).length, 2);
});

Deno.test("an export reads a recreated file from its start", async () => {
  using sandbox = new Sandbox();
  const events = [createCheckEvent(), createCheckEvent(), createCheckEvent()];
  appendToLog(getLogFilePath(sandbox), events[0]);
  await runExport(sandbox);
  Deno.removeSync(getLogFilePath(sandbox));
  appendToLog(getLogFilePath(sandbox), events[1], events[2]);
  await runExport(sandbox);
  assertEquals(readExportedIds(sandbox), listEventIds(events));
});

Deno.test("an export waits for a half-written line, and reports one that stays so", async () => {
  using sandbox = new Sandbox();
  const events = [createCheckEvent(), createCheckEvent()];
  const line = JSON.stringify(events[1]);
  const reader = new AuditLogReader(getLogDirectory(sandbox));
  appendToLog(getLogFilePath(sandbox), events[0], line.slice(0, 100));
  assertEquals([
    await runExport(sandbox, reader),
    reader.hasUnterminatedLine,
    reader.takeDamagedLineCounts().size,
  ], [1, true, 0]);
  appendToLog(getLogFilePath(sandbox), `${line.slice(100)}\n`, line.slice(0, 100));
  Deno.utimeSync(getLogFilePath(sandbox), 1, 1);
  assertEquals([await runExport(sandbox, reader), reader.takeDamagedLineCounts().size], [1, 1]);
  assertEquals([await runExport(sandbox, reader), reader.takeDamagedLineCounts().size], [0, 0]);
  assertEquals(readExportedIds(sandbox), listEventIds(events));
});

for (const wasWritten of [true, false]) {
  Deno.test(`an export killed ${wasWritten ? "after" : "during"} its write resumes without loss or repetition`, async () => {
    using sandbox = new Sandbox();
    const event = createCheckEvent();
    appendToLog(getLogFilePath(sandbox), event);
    await runExport(sandbox);
    const { instanceId, cursor } = loadProgress(getProgressPath(sandbox));
    const { size } = Deno.statSync(getOutputPath(sandbox));
    const pending = { cursor, file: getOutputPath(sandbox), size: size - 1 };
    saveProgress(getProgressPath(sandbox), { instanceId, cursor: {}, pending });
    if (!wasWritten) Deno.truncateSync(getOutputPath(sandbox), 50);
    assertEquals(await runExport(sandbox), Number(!wasWritten));
    const lines = Deno.readTextFileSync(getOutputPath(sandbox)).trim().split("\n");
    assertEquals(lines.length, wasWritten ? 1 : 2);
    assertEquals(parseExportedIds(lines.at(-1)!), [event.event_id]);
  });
}

Deno.test("an export keeps each line under a Collector's limit of 1 MiB", async () => {
  using sandbox = new Sandbox();
  const events = Array.from(
    { length: 600 },
    () => createCheckEvent({ subject: "汉".repeat(2000) }),
  );
  appendToLog(getLogFilePath(sandbox), ...events);
  await runExport(sandbox);
  const lines = Deno.readTextFileSync(getOutputPath(sandbox)).split("\n");
  assert(lines.every((line) => new TextEncoder().encode(line).length < 1024 * 1024));
  assertEquals(readExportedIds(sandbox), listEventIds(events));
});

Deno.test("an export can leave observations out", async () => {
  using sandbox = new Sandbox();
  appendToLog(
    getLogFilePath(sandbox),
    createCheckEvent(),
    createObservation("before_agent_run", { prompt: "my plans" }),
  );
  assertEquals(await runExport(sandbox, undefined, true), 1);
  assert(!Deno.readTextFileSync(getOutputPath(sandbox)).includes("my plans"));
});

Deno.test("an export fails on a damaged cursor file and leaves it unchanged", async () => {
  using sandbox = new Sandbox();
  appendToLog(getLogFilePath(sandbox), createCheckEvent());
  for (
    const text of ["", "{", '{"v":2}', '{"v":1,"instanceId":"a","cursor":{"x":{"offset":-1}}}']
  ) {
    sandbox.writeFile(getProgressPath(sandbox), text);
    await assertRejects(() => runExport(sandbox), Error, "remove it to export everything again");
    assertEquals(Deno.readTextFileSync(getProgressPath(sandbox)), text);
  }
});
