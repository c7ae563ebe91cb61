import { SETTINGS } from "../config/table.ts";
import type { Action } from "../core/action.ts";
import type { CheckResult, GuardResult } from "../core/check.ts";
import { getErrorMessage } from "../core/errors.ts";
import type { OperationOf } from "../core/operation.ts";
import { createScan, type Scan, type TypedFinding } from "../core/scan.ts";
import { GUARD_MESSAGES } from "../messages/guards.ts";
import { REPOSITORY_MESSAGES } from "../messages/repository.ts";
import { getCommandAction } from "../policy/actions.ts";

import { decodeDocument } from "../sources/document_text.ts";
import { type GitStep, parseGitStep } from "../sources/git_command.ts";
import { listPublishedFiles, type PublishedFile } from "../sources/publication.ts";
import { addLineNumbers } from "../text/line_numbers.ts";
import { evaluateScan } from "./evaluate_scan.ts";
import type { GuardContext } from "./guard.ts";

/** These limits keep the check well inside the host's timeout. */
const MAX_FILE_COUNT = 10_000;
const MAX_TOTAL_BYTES = 48 * 1024 * 1024;
const YIELD_INTERVAL_BYTES = 512 * 1024;
const MAX_FINDING_COUNT = 100;
const MAX_LISTED_FINDINGS = 5;

/** Where a finding is. `value` is the credential, so it is kept apart from the stored finding. */
interface Occurrence {
  file: PublishedFile;
  line: number;
  value: string;
}

/** Checks what `git commit` and `git push` would publish for credentials. */
export async function checkPublications(
  operations: OperationOf<"execute">[],
  context: GuardContext,
): Promise<CheckResult[]> {
  return (await Promise.all(operations.map((each) => checkOperation(each, context)))).flat();
}

async function checkOperation(
  operation: OperationOf<"execute">,
  context: GuardContext,
): Promise<CheckResult[]> {
  const { command } = operation;
  const calls = await (await context.builtinEngine.getShellEngine()).listCalls(operation);
  const steps = calls.filter((call) => call.context.target === "local")
    .flatMap(({ program, args, context: { cwd } }) =>
      parseGitStep({ program, args, directory: cwd }) ?? []
    );
  const occurrences = new Map<TypedFinding, Occurrence>();
  const scan = await scanSteps(steps, occurrences, context)
    .catch((error) => createScan([...occurrences.keys()], getErrorMessage(error)));
  if (scan.status === "complete" && scan.findings.length === 0) return [];
  return [
    await evaluateScan(context, {
      category: "code_scan",
      source: "tool_input",
      label: command,
      scan,
      mode: context.settings.values["codeScanner.mode"],
      protectMode: SETTINGS["codeScanner.mode"].protectValue!,
      getExceptionSubject(finding) {
        const { file, value } = occurrences.get(finding)!;
        return { command, value, path: `${file.root}/${file.path}` };
      },
      getAction: (mode, findings) => getCommandAction(mode, findings.map(({ rule }) => rule)),
      describeAction: (findings, { action }) =>
        describePublication(findings, occurrences, action, context),
    }),
  ];
}

/** Adds to `occurrences` each credential that `steps` would publish for the first time. */
async function scanSteps(
  steps: GitStep[],
  occurrences: Map<TypedFinding, Occurrence>,
  { builtinEngine, settings: { environment }, signal }: GuardContext,
): Promise<Scan<TypedFinding>> {
  const files = await listPublishedFiles(steps, { environment, signal });
  let incompleteReason: string | undefined;
  let byteCount = 0;
  let nextYieldByteCount = YIELD_INTERVAL_BYTES;
  for (const [index, file] of files.entries()) {
    const isOverLimit = index === MAX_FILE_COUNT || byteCount > MAX_TOTAL_BYTES;
    if (isOverLimit || signal.aborted || occurrences.size >= MAX_FINDING_COUNT) {
      incompleteReason = "too many files would be published to check them all";
      break;
    }
    const bytes = await file.readBytes();
    if (bytes === "too-large") incompleteReason = "a file to be published is too large";
    const text = typeof bytes === "string" ? undefined : decodeDocument(bytes)?.text;
    if (text === undefined) continue;
    byteCount += text.length;
    if (byteCount >= nextYieldByteCount) {
      // The server must keep serving other events.
      await new Promise((resolve) => setTimeout(resolve));
      nextYieldByteCount = byteCount + YIELD_INTERVAL_BYTES;
    }
    const scan = await builtinEngine.scanCredentials(text);
    if (scan.status === "incomplete") incompleteReason = scan.reason;
    const credentials = scan.findings.filter((each) =>
      each.severity === "deny" && !each.isTestValue
    );
    if (credentials.length === 0) continue;
    const previousBytes = await file.readPreviousBytes();
    const previousText = previousBytes && decodeDocument(previousBytes)?.text;
    const previous = await builtinEngine.scanCredentials(previousText ?? "");
    const previousValues = new Set(previous.findings.map(previous.getValue));
    for (const { line, ...finding } of addLineNumbers(text, credentials)) {
      const value = scan.getValue(finding);
      if (previousValues.has(value) || occurrences.size >= MAX_FINDING_COUNT) continue;
      occurrences.set(finding, { file, line, value });
    }
  }
  return createScan([...occurrences.keys()], incompleteReason);
}

/** Names the file and line of each finding, and the remedy. */
async function describePublication(
  findings: TypedFinding[],
  occurrences: Map<TypedFinding, Occurrence>,
  action: Action,
  { settings: { language }, redactor }: GuardContext,
): Promise<Partial<GuardResult>> {
  const { command } = GUARD_MESSAGES[language];
  const messages = REPOSITORY_MESSAGES[language].publication;
  const outcome = command.execute[action === "ask" ? "ask" : "block"];
  const lines = await Promise.all(
    findings.slice(0, MAX_LISTED_FINDINGS).map(async (finding, index) => {
      const { file, line } = occurrences.get(finding)!;
      const location = `${await redactor.formatLabel(file.path)}:${line}`;
      const summary = messages[file.step].finding(finding.summary[language], location);
      return command.finding(index === 0 ? outcome : command.further, finding.rule, summary);
    }),
  );
  const { file } = occurrences.get(findings[0])!;

  return {
    reason: [...lines, messages[file.step].advice].join("\n"),
    modelMessage: action === "block" ? command.doNotRetry : undefined,
  };
}
