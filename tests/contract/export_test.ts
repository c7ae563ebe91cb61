import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { type ExtensionFixture, testCompiled } from "../support/contract.ts";
import {
  appendToLog,
  createCheckEvent,
  getLogFilePath,
  parseExportedIds,
  parseJsonLines,
  startCli,
} from "../support/audit_log.ts";

function writeEvents(fixture: ExtensionFixture, count: number): string[] {
  const events = Array.from({ length: count }, () => createCheckEvent());
  appendToLog(getLogFilePath(fixture), ...events);
  return events.map((event) => event.event_id);
}

async function runExport(fixture: ExtensionFixture, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await fixture.runCli(["export", "--format", "otlp", ...args]);
  assertEquals([code, stderr], [0, ""]);
  return stdout;
}

testCompiled("each export gives what is new to its cursor, from one machine", async (fixture) => {
  assertEquals(await runExport(fixture), "");
  const earlier = writeEvents(fixture, 2);
  const first = await runExport(fixture, "--host", "desk-7");
  const later = writeEvents(fixture, 1);
  const second = await runExport(fixture, "--host", "desk-7");
  assertEquals([first, second, await runExport(fixture)].map(parseExportedIds), [
    earlier,
    later,
    [],
  ]);
  assertEquals(parseExportedIds(await runExport(fixture, "--cursor", "other")), [
    ...earlier,
    ...later,
  ]);
  const [resource, secondResource] = parseJsonLines(first + second).map((data) =>
    data.resourceLogs[0].resource
  );
  assertEquals(secondResource, resource);
  assertEquals(resource.attributes.at(-1), { key: "host.name", value: { stringValue: "desk-7" } });
});

testCompiled("exports at the same time give each record once", async (fixture) => {
  const ids = writeEvents(fixture, 1500);
  const output = `${fixture.root}/otlp.jsonl`;
  await Promise.all(Array.from({ length: 6 }, () => runExport(fixture, "--output", output)));
  assertEquals(parseExportedIds(Deno.readTextFileSync(output)), ids);
});

testCompiled("an export that cannot be written fails, and loses nothing", async (fixture) => {
  const ids = writeEvents(fixture, 300);
  for (const output of [`${fixture.root}/missing/otlp.jsonl`, fixture.root]) {
    const { code, stderr } = await fixture.runCli(["export", "--output", output]);
    assertEquals(code, 1);
    assertStringIncludes(stderr, "Cannot export the audit log");
  }
  const child = startCli(fixture, ["export"]);
  await child.stdout.cancel();
  assertEquals((await child.status).code, 1);
  assertStringIncludes(await new Response(child.stderr).text(), "Cannot export the audit log");
  assertEquals(parseExportedIds(await runExport(fixture)), ids);
});

testCompiled("export adds to an existing file, which keeps its mode", async (fixture) => {
  const ids = writeEvents(fixture, 1);
  const output = fixture.writeFile("otlp.jsonl", "", 0o640);
  await runExport(fixture, "--output", "otlp.jsonl");
  assertEquals(parseExportedIds(Deno.readTextFileSync(output)), ids);
  assertEquals(Deno.statSync(output).mode! & 0o777, 0o640);
});

testCompiled("export refuses another format, and a cursor that is a path", async (fixture) => {
  for (const args of [["--format", "csv"], ["--cursor", "../x"]]) {
    const { code, stderr } = await fixture.runCli(["export", ...args]);
    assert(code !== 0);
    assertStringIncludes(stderr, `${args[0]} must be`);
  }
});
