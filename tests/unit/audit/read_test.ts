import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { countIncompleteChecks } from "../../../lib/audit/events/query.ts";
import { encodeLogRecord } from "../../../lib/audit/export/otlp.ts";
import { parseRecord, parseSecurityEvent } from "../../../lib/audit/read/parse_record.ts";
import { AuditLogReader, type Cursor } from "../../../lib/audit/read/reader.ts";
import type { AuditRecord } from "../../../lib/audit/record.ts";
import { renderReportPage } from "../../../lib/audit/report/page/page.ts";
import { buildReport } from "../../../lib/audit/report/report.ts";
import { readSession } from "../../../lib/audit/report/session.ts";
import { formatTextReport } from "../../../lib/audit/report/text.ts";
import { Sandbox } from "../../support/sandbox.ts";
import {
  appendToLog,
  createCheckEvent,
  createCommandRecords,
  createFinding,
  createObservation,
  getLogDirectory,
  getLogFilePath,
  SESSION_ID,
} from "../../support/audit_log.ts";

const SEED = 7;
const roundTripJson = (value: unknown) => JSON.parse(JSON.stringify(value));
const flattenBatches = <Item>(batches: Iterable<Item[]>) => [...batches].flat();
const ignoreDamage = () => {};

const arbitraryText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom('"', "\\", "}", "\n", "\ud800", "汉", '{"rule":"', "a") }),
);
const arbitraryOptionalText = fc.option(arbitraryText, { nil: undefined });
const arbitraryCheck = fc.record({
  session: fc.option(fc.oneof(fc.uuid(), arbitraryText)),
  subject: arbitraryOptionalText,
  incomplete: arbitraryOptionalText,
  facts: fc.option(fc.dictionary(fc.string(), arbitraryText), { nil: undefined }),
  findings: fc.array(
    fc.record({ rule: fc.constantFrom("a.b", "c", 'odd"rule'), evidence: arbitraryOptionalText })
      .map(({ rule, evidence }) => ({ ...createFinding(rule), evidence })),
    { maxLength: 4 },
  ),
}).map((spec) => createCheckEvent(spec));
// Long enough to span the reader's windows.
const arbitraryObservation = fc.tuple(arbitraryText, fc.nat(4000))
  .map(([text, times]) => createObservation("after_tool_call", { result: text.repeat(times) }));
const arbitraryRecord = fc.oneof<fc.Arbitrary<AuditRecord>[]>(arbitraryCheck, arbitraryObservation);

Deno.test("parseSecurityEvent() returns every event that the writer creates", () => {
  fc.assert(
    fc.property(arbitraryCheck, (event) => {
      assertEquals(parseSecurityEvent(JSON.stringify(event), ignoreDamage), roundTripJson(event));
    }),
    { seed: SEED, numRuns: 500 },
  );
});

Deno.test("a line truncated at any offset loses only its own record, and is reported", () => {
  const [truncated, next] = [
    createCheckEvent({ subject: "awk '{{{}}}'", metadata: { a: "b" } }),
    createCheckEvent(),
  ];
  const line = JSON.stringify(truncated);
  for (let length = 1; length < line.length; length++) {
    let damageCount = 0;
    const fragment = line.slice(0, length);
    assertEquals(parseSecurityEvent(fragment, () => damageCount++), undefined);
    const followingEvent = parseSecurityEvent(fragment + JSON.stringify(next), () => damageCount++);
    assertEquals([followingEvent?.trace_id, damageCount], [next.trace_id, 2]);
  }
});

Deno.test("an event is found after a truncated observation on the same line", () => {
  const next = createCheckEvent();
  const truncated = JSON.stringify(createObservation("before_agent_run", { prompt: "go" })).slice(
    0,
    -9,
  );
  assertEquals(
    parseSecurityEvent(truncated + JSON.stringify(next), ignoreDamage)?.trace_id,
    next.trace_id,
  );
});

Deno.test("AuditLogReader returns each valid record once, in either direction, between damaged lines", () => {
  const invalidBytes = fc.uint8Array({ maxLength: 300 }).map((bytes) =>
    Uint8Array.of(0x23, ...bytes, 10)
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(arbitraryRecord, invalidBytes), { maxLength: 30 }), (items) => {
      using sandbox = new Sandbox();
      appendToLog(getLogFilePath(sandbox));
      for (const item of items) {
        if (item instanceof Uint8Array) {
          Deno.writeFileSync(getLogFilePath(sandbox), item, { append: true });
        } else appendToLog(getLogFilePath(sandbox), item);
      }
      const records = items.filter((item) => !(item instanceof Uint8Array)).map(roundTripJson);
      const reader = new AuditLogReader(getLogDirectory(sandbox));
      assertEquals(flattenBatches(reader.readOldestFirst(parseRecord)), records);
      assertEquals(reader.takeDamagedLineCounts().size, Number(records.length < items.length));
      assertEquals(flattenBatches(reader.readNewestFirst(parseRecord)), records.toReversed());
    }),
    { seed: SEED, numRuns: 60 },
  );
});

Deno.test("AuditLogReader.readAfter() returns each record once, at any write boundaries", () => {
  fc.assert(
    fc.property(
      fc.array(arbitraryRecord, { maxLength: 12 }),
      fc.array(fc.nat()),
      (records, splitOffsets) => {
        using sandbox = new Sandbox();
        appendToLog(getLogFilePath(sandbox));
        const bytes = new TextEncoder().encode(
          records.map((r) => `${JSON.stringify(r)}\n`).join(""),
        );
        const ends = [...splitOffsets.map((cut) => cut % (bytes.length + 1)), bytes.length];
        const reader = new AuditLogReader(getLogDirectory(sandbox));
        const cursor: Cursor = {};
        let written = 0;
        const recordsRead = ends.sort((a, b) => a - b).flatMap((end) => {
          Deno.writeFileSync(getLogFilePath(sandbox), bytes.subarray(written, end), {
            append: true,
          });
          written = end;
          return flattenBatches(reader.readAfter(cursor, parseRecord));
        });
        assertEquals(recordsRead, records.map(roundTripJson));
        assertEquals(reader.takeDamagedLineCounts().size, 0);
      },
    ),
    { seed: SEED, numRuns: 60 },
  );
});

Deno.test("no value in any field of a record breaks a reader", async () => {
  const records = createCommandRecords("ls", {
    findings: [createFinding("a")],
    metadata: { a: "b" },
    mode: "ask",
  });
  const listFieldPaths = (value: unknown): string[][] =>
    typeof value !== "object" || value === null ? [] : Object.entries(value).flatMap((
      [key, inner],
    ) => [[key], ...listFieldPaths(inner).map((path) => [key, ...path])]);
  const deep = JSON.parse(`${"[".repeat(500)}${"]".repeat(500)}`);
  const unexpectedValues = [
    undefined,
    null,
    -1,
    "",
    "constructor",
    "__proto__",
    "2027-13-45",
    [null],
    {},
    deep,
  ];
  using sandbox = new Sandbox();
  for (const record of records) {
    for (const path of listFieldPaths(record)) {
      for (const value of unexpectedValues) {
        const changed = structuredClone(record);
        const parent = path.slice(0, -1).reduce((inner, key) => Reflect.get(inner, key), changed);
        Reflect.set(parent, path.at(-1)!, value);
        appendToLog(getLogFilePath(sandbox), changed);
      }
    }
  }
  const reader = new AuditLogReader(getLogDirectory(sandbox));
  const readable = flattenBatches(reader.readOldestFirst(parseRecord));
  assert(readable.length > 100);
  for (const record of readable) {
    assert(/^\d{19}$/.test(JSON.parse(encodeLogRecord(record)).timeUnixNano));
  }
  const session = readSession(reader, SESSION_ID)!;
  const report = buildReport(session);
  assert(report.damaged_lines > 100);
  const rendered = formatTextReport(report, "en") +
    await renderReportPage(report, session.turns, "zh");
  assert(!/undefined|NaN|\[object/.test(rendered.replace(/<script>[^]*/, "")));
});

Deno.test("AuditLogReader skips a line of many megabytes", () => {
  using sandbox = new Sandbox();
  const records = [createCheckEvent(), createCheckEvent()];
  appendToLog(getLogFilePath(sandbox), records[0], `${"x".repeat(9_000_000)}\n`, records[1]);
  const reader = new AuditLogReader(getLogDirectory(sandbox));
  assertEquals(flattenBatches(reader.readOldestFirst(parseRecord)), records.map(roundTripJson));
  assertEquals(
    flattenBatches(reader.readNewestFirst(parseRecord)),
    records.map(roundTripJson).reverse(),
  );
  assertEquals(reader.takeDamagedLineCounts().size, 1);
});

Deno.test("AuditLogReader reads a file that an editor saved with a BOM, CRLF and no last line break", () => {
  using sandbox = new Sandbox();
  const records = [createCheckEvent(), createCheckEvent()];
  appendToLog(
    getLogFilePath(sandbox),
    `\ufeff${records.map((r) => JSON.stringify(r)).join("\r\n\r\n")}`,
  );
  const reader = new AuditLogReader(getLogDirectory(sandbox));
  const events = flattenBatches(reader.readNewestFirst(parseSecurityEvent));
  assertEquals(events, records.map(roundTripJson).reverse());
  assertEquals(reader.takeDamagedLineCounts().size, 0);
});

Deno.test("countIncompleteChecks() counts incomplete checks since a time, with or without findings", () => {
  using sandbox = new Sandbox();
  const getTimeHoursAgo = (hours: number) => new Date(Date.now() - hours * 3_600_000);
  assertEquals(countIncompleteChecks(getLogDirectory(sandbox), getTimeHoursAgo(1)), 0);
  appendToLog(
    getLogFilePath(sandbox),
    createCheckEvent({ incomplete: "too large", timestamp: getTimeHoursAgo(2).toISOString() }),
    createCheckEvent({ incomplete: "too large" }),
    createCheckEvent({ incomplete: "too deep", findings: [createFinding("a")] }),
    createCheckEvent(),
  );
  assertEquals(countIncompleteChecks(getLogDirectory(sandbox), getTimeHoursAgo(1)), 2);
});
