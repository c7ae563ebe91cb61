import type { Settings } from "../../config/table.ts";
import type { CheckCategory, TextSource } from "../../core/check.ts";
import { getErrorMessage } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { MAX_INPUT_BYTES } from "../../core/limits.ts";
import { getIncompleteReason, getVerdict, type Scan } from "../../core/scan.ts";
import { listCustomRuleProblems } from "../../runtime/settings_problems.ts";
import { SCAN_MESSAGES } from "../../messages/scan.ts";
import { readBoundedTextFile } from "../../platform/files.ts";
import { printLine, readStandardInputText } from "../../platform/stdio.ts";
import { escapeControlCharacters } from "../../text/control_characters.ts";
import { type OptionValues, UsageError } from "../framework/command.ts";
import { FAIL_ON_OPTION, reachesThreshold } from "../framework/fail_on.ts";
import { printProblems } from "../problems.ts";
import { recordCommand } from "../record.ts";
import { runBatch } from "./batch.ts";

/** The options that `scan-pii`, `scan-code` and `scan-prompt` share. */
export const SCAN_OPTIONS = {
  stdin: { description: "Read standard input (the default), up to 64 MiB" },
  input: { valueName: "FILE", description: "Read a file, up to 64 MiB" },
  batch: {
    description:
      'Read JSON Lines, each with "text", and print one reply line for each. Nothing is recorded',
  },
  format: { choices: ["json", "text"], default: "json", description: "Output format" },
  "fail-on": {
    ...FAIL_ON_OPTION,
    default: "never",
    description: "Exit 1 on a finding of this severity or higher, or on an incomplete scan",
  },
} as const;

export interface ScanOutput {
  scan: Scan;
  /** The fields of the JSON reply that are specific to the command. */
  fields: JsonObject;
}

export interface ScanJob {
  category: CheckCategory;
  source: TextSource;
  /** The text given on the command line. */
  inlineText: string | undefined;
  acceptsBlankText: boolean;
  scanText(text: string): Promise<ScanOutput>;
}

/** Reads the input that `options` name, scans it with `job`, and prints and records the result. */
export async function runScanJob(
  job: ScanJob,
  options: OptionValues<typeof SCAN_OPTIONS>,
  settings: Settings,
): Promise<number> {
  const inputs = [job.inlineText !== undefined, options.input !== undefined, options.stdin];
  if (inputs.filter(Boolean).length > 1) {
    throw new Error("Cannot scan: give the text in one way only");
  }
  printProblems(await listCustomRuleProblems(settings), settings);
  let hasFailed = false;
  async function scanText(text: string): Promise<ScanOutput> {
    const output = await job.scanText(text);
    const { status, findings } = output.scan;
    // The unchecked part of an incomplete scan may hold anything.
    const verdict = status === "incomplete" ? "deny" : getVerdict(findings);
    hasFailed ||= reachesThreshold(verdict, options["fail-on"]);
    return output;
  }

  if (options.batch) {
    if (job.inlineText !== undefined) {
      throw new UsageError("--batch reads standard input or --input");
    }
    const exitCode = await runBatch(
      options.input,
      async (text) => createReply(await scanText(text)),
    );
    return hasFailed ? 1 : exitCode;
  }

  const text = job.inlineText ?? readInput(options.input, options.stdin);
  if (!job.acceptsBlankText && text.trim() === "") {
    throw new Error("Cannot scan: the text is blank");
  }
  const startTime = performance.now();
  const output = await scanText(text);
  const reply = { ...createReply(output), elapsed_ms: Math.round(performance.now() - startTime) };
  await recordCommand(settings, { category: job.category, source: job.source, scan: output.scan });
  printLine(
    options.format === "json" ? JSON.stringify(reply, null, 2) : formatText(output, settings),
  );
  return hasFailed ? 1 : 0;
}

function readInput(path: string | undefined, isStdinRequested: boolean): string {
  if (path === undefined) {
    if (isStdinRequested || !Deno.stdin.isTerminal()) return readStandardInputText();
    throw new UsageError("there is nothing to scan");
  }
  try {
    const text = readBoundedTextFile(path, MAX_INPUT_BYTES);
    if (text === undefined) throw new Error("there is no such file");
    return text;
  } catch (error) {
    throw new Error(`Cannot read ${escapeControlCharacters(path)}: ${getErrorMessage(error)}`);
  }
}

/** Returns `error`, as agent-sec-cli does, for an incomplete scan without findings. */
function getReplyVerdict({ status, findings }: Scan): string {
  return status === "incomplete" && findings.length === 0 ? "error" : getVerdict(findings);
}

function createReply({ scan, fields }: ScanOutput): JsonObject {
  const verdict = getReplyVerdict(scan);
  const reason = getIncompleteReason(scan);
  return { ok: verdict !== "error", verdict, status: scan.status, reason, ...fields };
}

function formatText({ scan, fields }: ScanOutput, { language }: Settings): string {
  const reason = getIncompleteReason(scan);
  const lines = [
    getReplyVerdict(scan),
    ...scan.findings.map(({ rule, severity, summary, evidence }) =>
      `  ${severity}  ${rule}: ${summary[language]}${evidence ? ` (${evidence})` : ""}`
    ),
    ...reason === undefined ? [] : [SCAN_MESSAGES[language].incomplete(reason)],
    ...typeof fields.redacted_text === "string" ? ["", ...fields.redacted_text.split(/\r?\n/)] : [],
  ];
  return lines.map((line) => line.split("\t").map(escapeControlCharacters).join("\t")).join("\n");
}
