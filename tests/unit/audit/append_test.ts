import { assert, assertEquals, assertRejects } from "@std/assert";
import { basename } from "pathe";
import { appendAuditRecords } from "../../../lib/audit/append.ts";
import { MAX_FILE_BYTES } from "../../../lib/audit/file_name.ts";
import type { Settings } from "../../../lib/config/table.ts";
import { pathExists } from "../../../lib/platform/files.ts";
import { Sandbox } from "../../support/sandbox.ts";
import {
  appendToLog,
  createCheckEvent,
  getLogDirectory,
  getLogFilePath,
  parseJsonLines,
} from "../../support/audit_log.ts";

function createSettings(sandbox: Sandbox, retentionDays = 30) {
  const values = { "trail.retentionDays": retentionDays };
  return {
    paths: { auditLogDirectory: getLogDirectory(sandbox) },
    values,
    problems: [],
  } as Settings;
}

const getFileMode = (path: string) => Deno.statSync(path).mode! & 0o777;
const readEventIds = (path: string) =>
  parseJsonLines(Deno.readTextFileSync(path)).map((e) => e.event_id);

Deno.test("appendAuditRecords() writes one line a record, with owner-only permissions", async () => {
  using sandbox = new Sandbox();
  const records = [createCheckEvent(), createCheckEvent(), createCheckEvent()];
  await appendAuditRecords(createSettings(sandbox), records.slice(0, 2));
  await appendAuditRecords(createSettings(sandbox), records.slice(2));
  const lines = records.map((record) => `${JSON.stringify(record)}\n`);
  assertEquals(Deno.readTextFileSync(getLogFilePath(sandbox)), lines.join(""));
  assertEquals([getFileMode(getLogFilePath(sandbox)), getFileMode(getLogDirectory(sandbox))], [
    0o600,
    0o700,
  ]);
});

Deno.test("appendAuditRecords() keeps the mode of an existing directory", async () => {
  using sandbox = new Sandbox();
  Deno.mkdirSync(getLogDirectory(sandbox), { recursive: true });
  for (const directory of [sandbox.stateDirectory, getLogDirectory(sandbox)]) {
    Deno.chmodSync(directory, 0o755);
  }
  await appendAuditRecords(createSettings(sandbox), [createCheckEvent()]);
  assertEquals(
    [sandbox.stateDirectory, getLogDirectory(sandbox), getLogFilePath(sandbox)].map(getFileMode),
    [
      0o755,
      0o755,
      0o600,
    ],
  );
});

Deno.test("appendAuditRecords() starts a new line after an unterminated one", async () => {
  using sandbox = new Sandbox();
  const record = createCheckEvent();
  appendToLog(getLogFilePath(sandbox), '{"v":1,"kind":"secu');
  await appendAuditRecords(createSettings(sandbox), [record]);
  assertEquals(
    Deno.readTextFileSync(getLogFilePath(sandbox)).split("\n")[1],
    JSON.stringify(record),
  );
});

Deno.test("appendAuditRecords() continues in the next part once a file is full", async () => {
  using sandbox = new Sandbox();
  appendToLog(getLogFilePath(sandbox));
  Deno.truncateSync(getLogFilePath(sandbox), MAX_FILE_BYTES);
  const records = [createCheckEvent(), createCheckEvent()];
  for (const record of records) await appendAuditRecords(createSettings(sandbox), [record]);
  assertEquals(Deno.statSync(getLogFilePath(sandbox)).size, MAX_FILE_BYTES);
  assertEquals(readEventIds(getLogFilePath(sandbox, 1)), records.map((record) => record.event_id));
});

Deno.test("appendAuditRecords() deletes only log files whose records have all expired", async () => {
  using sandbox = new Sandbox();
  const expired = [getLogFilePath(sandbox, 0, 8), getLogFilePath(sandbox, 1, 400)];
  const kept = [
    getLogFilePath(sandbox, 0, 7),
    `${getLogFilePath(sandbox, 0, 400)}.bak`,
    `${getLogDirectory(sandbox)}/my-${basename(getLogFilePath(sandbox, 0, 400))}`,
    `${getLogDirectory(sandbox)}/security-events.jsonl`,
    `${getLogFilePath(sandbox, 0, 500)}/inside-a-directory`,
  ];
  for (const file of [...expired, ...kept]) appendToLog(file, createCheckEvent());
  await appendAuditRecords(createSettings(sandbox, 7), [createCheckEvent()]);
  assertEquals(expired.filter(pathExists), []);
  assertEquals(kept.filter(pathExists), kept);
});

Deno.test("appendAuditRecords() never writes through a link", async () => {
  using sandbox = new Sandbox();
  const profile = sandbox.writeFile(".profile", "umask 022\n");
  Deno.mkdirSync(getLogDirectory(sandbox), { recursive: true });
  Deno.symlinkSync(profile, getLogFilePath(sandbox));
  await assertRejects(
    () => appendAuditRecords(createSettings(sandbox), [createCheckEvent()]),
    Error,
    "not a regular file",
  );
  assertEquals(Deno.readTextFileSync(profile), "umask 022\n");
});

Deno.test("appendAuditRecords() throws when its directory cannot be created", async () => {
  using sandbox = new Sandbox();
  sandbox.writeFile(sandbox.stateDirectory, "a file");
  await assertRejects(() => appendAuditRecords(createSettings(sandbox), [createCheckEvent()]));
});

Deno.test("appendAuditRecords() creates nothing for no records", async () => {
  using sandbox = new Sandbox();
  await appendAuditRecords(createSettings(sandbox), []);
  assert(!pathExists(sandbox.stateDirectory));
});
