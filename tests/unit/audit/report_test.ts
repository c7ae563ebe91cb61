import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { AuditLogReader } from "../../../lib/audit/read/reader.ts";
import type { AuditRecord } from "../../../lib/audit/record.ts";
import { renderReportPage } from "../../../lib/audit/report/page/page.ts";
import { buildReport, type FlaggedStep } from "../../../lib/audit/report/report.ts";
import { findLastSessionId, readSession } from "../../../lib/audit/report/session.ts";
import { formatTextReport } from "../../../lib/audit/report/text.ts";
import { Sandbox } from "../../support/sandbox.ts";
import {
  appendToLog,
  createCheckEvent,
  createCommandRecords,
  createFinding,
  createObservation,
  createPromptRecords,
  createReplyRecords,
  createResultRecords,
  getLogDirectory,
  getLogFilePath,
  NIL_RUN_ID,
  SESSION_ID,
} from "../../support/audit_log.ts";

function readTestSession(...events: (AuditRecord | AuditRecord[])[]) {
  using sandbox = new Sandbox();
  appendToLog(getLogFilePath(sandbox), ...events.flat());
  return readSession(new AuditLogReader(getLogDirectory(sandbox)), SESSION_ID)!;
}

const buildTestReport = (...events: (AuditRecord | AuditRecord[])[]) =>
  buildReport(readTestSession(...events));
const listSubjects = (incidents: FlaggedStep[]) => incidents.map((incident) => incident.subject);
const FORCE_PUSH = { findings: [createFinding("git.force-push")], protectAction: "ask" as const };
const LEAKED_TOKEN = {
  findings: [createFinding("secret.token")],
  protectAction: "redact" as const,
};

Deno.test("a report counts a turn for each prompt, even when run ids are missing or repeat", () => {
  for (const run of [NIL_RUN_ID, "run-1"]) {
    const turn =
      () => [...createPromptRecords("go", { run }), ...createReplyRecords("done", { run })];
    assertEquals(buildTestReport(turn(), turn(), turn()).turn_count, 3);
    assertEquals(
      buildTestReport(createPromptRecords("go", { run }), createPromptRecords("go", { run }))
        .turn_count,
      2,
    );
  }
});

Deno.test("a call that lost its run id to a manual approval stays in its turn", () => {
  const report = buildTestReport(
    createPromptRecords("go"),
    createCommandRecords("make", { call: "a", run: NIL_RUN_ID }),
    createResultRecords("ok", { call: "a" }),
    createReplyRecords("done"),
  );
  assertEquals([report.turn_count, report.tool_call_count], [1, 1]);
});

Deno.test("the rewrite of a blocked reply is not a turn", () => {
  const blocked = createReplyRecords("key", { ...LEAKED_TOKEN, action: "block" });
  const report = buildTestReport(
    createPromptRecords("go"),
    blocked,
    createPromptRecords("rewrite it"),
    createReplyRecords("done"),
  );
  assertEquals([report.turn_count, listSubjects(report.stopped)], [1, ["key"]]);
});

Deno.test("a typed skill and its prompt are one turn, and a session's start is none", () => {
  const report = buildTestReport(
    createCheckEvent({ category: "pii_scan", hostEvent: "SessionStart", run: NIL_RUN_ID }),
    createCheckEvent({ category: "skill_ledger", hostEvent: "UserPromptExpansion" }),
    createPromptRecords("/deploy"),
  );
  assertEquals(report.turn_count, 1);
});

Deno.test("a report counts turns and calls from the checks when observability is off", () => {
  const events = [
    createPromptRecords("one"),
    createCommandRecords("ls", { call: "a" }),
    createResultRecords("ok", { call: "a" }),
    createCommandRecords("git push -f", { ...FORCE_PUSH, call: "b", run: "run-2" }),
  ];
  const report = buildTestReport(events.flat().filter((record) => record.kind === "security"));
  assertEquals([report.turn_count, report.tool_breakdown], [2, { run_shell_command: 2 }]);
  assertEquals(listSubjects(report.would_stop), ["git push -f"]);
});

Deno.test("calls are distinguished when they overlap, share an id or have none", () => {
  const overlapping = buildTestReport(
    createCommandRecords("first", { ...FORCE_PUSH, action: "ask", call: "a" }),
    createCommandRecords("second", { ...FORCE_PUSH, action: "ask", call: "b" }),
    createResultRecords("ok", { call: "a" }),
  );
  assertEquals([overlapping.approved, overlapping.pending].map(listSubjects), [["first"], [
    "second",
  ]]);
  for (const call of ["call_0", undefined]) {
    const report = buildTestReport(
      createCommandRecords("first", { ...FORCE_PUSH, action: "ask", call }),
      createCommandRecords("second", { call }),
      createResultRecords("ok", { call }),
      createCommandRecords("third", { call }),
      createReplyRecords("done"),
    );
    assertEquals([report.tool_call_count, listSubjects(report.stopped)], [3, ["first"]]);
  }
});

Deno.test("a report counts verdicts, and separates stopped steps from those that protect would stop", () => {
  const report = buildTestReport(
    createCommandRecords("observed", { ...FORCE_PUSH, call: "a" }),
    createResultRecords("masked", { ...LEAKED_TOKEN, action: "redact", call: "a" }),
    createCommandRecords("blocked", { ...FORCE_PUSH, action: "block", call: "b" }),
    createCommandRecords("blocked by another scanner", { ...FORCE_PUSH, call: "c" }),
    createCheckEvent({ ...LEAKED_TOKEN, category: "pii_scan", action: "block", call: "c" }),
    createCommandRecords("only warned about", {
      findings: [createFinding("odd", "warn")],
      protectAction: "warn",
    }),
  );
  assertEquals(listSubjects(report.would_stop), ["observed"]);
  assertEquals([report.masked.length, report.blocked.length], [1, 2]);
  assertEquals(listSubjects(report.noted), ["only warned about"]);
  assertEquals(report.stopped.map(({ subject, action, rules }) => [subject, action, rules]), [
    ["observed", "redact", ["secret.token"]],
    ["blocked", "block", ["git.force-push"]],
    ["blocked by another scanner", "block", ["secret.token"]],
  ]);
  assertEquals(report.security_verdicts.code_scan, { pass: 0, warn: 1, deny: 3, unchecked: 0 });
  assertEquals(report.findings.map(({ rule, count }) => [rule, count]), [
    ["git.force-push", 3],
    ["secret.token", 2],
    ["odd", 1],
  ]);
});

Deno.test("a failed tool's finding counts once when its batch masks it", () => {
  const output = {
    ...LEAKED_TOKEN,
    category: "pii_scan",
    source: "tool_output",
    call: "a",
  } as const;
  const failed = [
    ...createCommandRecords("env", { call: "a" }),
    createCheckEvent({ ...output, hostEvent: "PostToolUseFailure" }),
  ];
  const observed = buildTestReport(failed);
  assertEquals([observed.finding_count, observed.would_stop.length], [1, 1]);
  const masked = buildTestReport(
    failed,
    createCheckEvent({ ...output, hostEvent: "PostToolBatch", action: "redact" }),
  );
  assertEquals([masked.finding_count, masked.would_stop.length, masked.stopped.length], [1, 0, 1]);
  assertEquals([masked.tool_call_count, masked.security_verdicts.pii_scan?.deny], [1, 1]);
});

Deno.test("an incomplete check and a step without checks are reported as unchecked", () => {
  const report = buildTestReport(
    createCommandRecords("huge", { incomplete: "too large", call: "a" }),
    createObservation("before_tool_call", { parameters: { command: "unseen" } }, { call: "b" }),
    createObservation("after_agent_run", { response: "" }),
  );
  assertEquals(report.unchecked.map(({ subject, incomplete }) => [subject, incomplete]), [
    ["huge", ["too large"]],
    ["unseen", []],
  ]);
  assertStringIncludes(formatTextReport(report, "en"), "\n2 steps were not fully checked.\n");
  assertStringIncludes(formatTextReport(report, "en"), "pii_scan (no checks recorded)");
  assertStringIncludes(formatTextReport(report, "zh"), "2 个步骤未经完整检查。");
});

Deno.test("a suppressed finding is counted separately", () => {
  const report = buildTestReport(
    createCommandRecords("rm", {
      suppressedFindings: [{ ...createFinding("rm"), exception: "e1" }],
    }),
  );
  assertEquals([report.finding_count, report.excused_count], [0, 1]);
});

Deno.test("a report includes only its session, across files", () => {
  using sandbox = new Sandbox();
  appendToLog(
    getLogFilePath(sandbox, 0, 1),
    ...createPromptRecords("yesterday"),
    ...createPromptRecords("other", { session: "old" }),
  );
  appendToLog(
    getLogFilePath(sandbox),
    ...createPromptRecords("today"),
    ...createPromptRecords(SESSION_ID, { session: "new" }),
  );
  appendToLog(getLogFilePath(sandbox), createCheckEvent({ session: null }));
  assertEquals(findLastSessionId(getLogDirectory(sandbox)), "new");
  assertEquals(
    buildReport(readSession(new AuditLogReader(getLogDirectory(sandbox)), SESSION_ID)!).turn_count,
    2,
  );
});

Deno.test("the page of a very long session keeps its findings and counts the omitted steps", async () => {
  const clean = Array.from(
    { length: 2100 },
    (_, n) => createCommandRecords(`step ${n}.`, { call: `c${n}` }),
  );
  const session = readTestSession(createCommandRecords("git push -f", FORCE_PUSH), ...clean);
  const page = await renderReportPage(buildReport(session), session.turns, "en");
  for (const text of ["git push -f", "step 2099.", "101 older steps"]) {
    assertStringIncludes(page, text);
  }
  assert(!page.includes("step 100."));
});
