import { resolveUserPath } from "../config/paths.ts";
import type { Settings } from "../config/table.ts";
import { getVerdict } from "../core/scan.ts";
import { createBuiltinEngine } from "../engines/builtin.ts";
import { PROJECT_FILES } from "../hosts/registry.ts";
import { REPOSITORY_MESSAGES } from "../messages/repository.ts";
import { printError, writeStandardError } from "../platform/stdio.ts";
import { omitBaselineFindings, readBaseline, writeBaseline } from "../repository/baseline.ts";
import { listDocuments } from "../repository/list_documents.ts";
import { createSarifLog } from "../repository/sarif.ts";
import { type RepositoryScan, scanRepository } from "../repository/scan_repository.ts";
import type { Document } from "../sources/document.ts";
import { defineCommand, UsageError } from "./framework/command.ts";
import { FAIL_ON_OPTION, reachesThreshold } from "./framework/fail_on.ts";
import { printResult } from "./framework/format.ts";
import { createJsonReport, formatTextReport } from "./scan_repository/output.ts";

const DEFAULT_BASELINE = ".agent-sec-baseline.json";
const PROGRESS_INTERVAL_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

export const scanRepositoryCommand = defineCommand({
  summary: "Scan a repository for leaks, and for what it would make an agent do",
  description:
    "Finds credentials, injections in instruction files, risky skills, risky commands in MCP " +
    "servers and hooks, and settings that switch the guard off. It runs nothing that it finds.\n\n" +
    "Exits 0 if clean, 1 on findings at --fail-on, and 2 on an error.",
  operands: ["[PATH...]"],
  errorExitCode: 2,
  options: {
    "staged": { description: "Scan the staged changes, as they are in git's index" },
    "format": { choices: ["text", "json", "sarif"], default: "text", description: "Output format" },
    "fail-on": { ...FAIL_ON_OPTION, default: "deny" },
    "baseline": { valueName: "FILE", description: "Do not report the findings that FILE lists" },
    "write-baseline": {
      description: `Write all findings to the --baseline file (default ${DEFAULT_BASELINE})`,
    },
  },

  async run({ options, operands, settings }) {
    const { language, environment, paths } = settings;
    const isWriting = options["write-baseline"];
    if (isWriting && options.staged) {
      throw new UsageError("--write-baseline cannot be used with --staged");
    }
    const baselineFile = resolveUserPath(options.baseline ?? DEFAULT_BASELINE, paths);
    const baseline = options.baseline === undefined || isWriting ? [] : readBaseline(baselineFile);
    const workingDirectory = Deno.cwd();
    const documents = await listDocuments(operands.length > 0 ? operands : ["."], {
      workingDirectory,
      environment,
      projectFiles: PROJECT_FILES,
      isStaged: options.staged,
    });
    const scan = await scanWithProgress(documents, settings);
    if (isWriting) {
      writeBaseline(baselineFile, scan.findings);
      printError(REPOSITORY_MESSAGES[language].baselineWritten(scan.findings.length, baselineFile));
    }
    const findings = isWriting ? [] : omitBaselineFindings(scan.findings, baseline);
    const baselineCount = scan.findings.length - findings.length;
    const report = { ...scan, findings, baselineCount, workingDirectory, language };
    const createReport = options.format === "sarif" ? createSarifLog : createJsonReport;
    const format = options.format === "text" ? "text" : "json";
    printResult(format, createReport(report), formatTextReport(report));
    return Number(reachesThreshold(getVerdict(findings), options["fail-on"]));
  },
});

async function scanWithProgress(
  documents: Document[],
  settings: Settings,
): Promise<RepositoryScan> {
  const isTerminal = Deno.stderr.isTerminal();
  let nextUpdateTime = 0;
  function showProgress(completedCount: number): void {
    if (performance.now() < nextUpdateTime) return;
    nextUpdateTime = performance.now() + PROGRESS_INTERVAL_MS;
    const message = REPOSITORY_MESSAGES[settings.language].progress(
      completedCount,
      documents.length,
    );
    writeStandardError(CLEAR_LINE + message);
  }
  try {
    return await scanRepository(documents, {
      engine: createBuiltinEngine(settings),
      projectFiles: PROJECT_FILES,
      paths: settings.paths,
      onProgress: isTerminal ? showProgress : undefined,
    });
  } finally {
    if (isTerminal) writeStandardError(CLEAR_LINE);
  }
}
