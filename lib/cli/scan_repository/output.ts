import { relative } from "pathe";
import type { Language } from "../../core/localized.ts";
import { getVerdict } from "../../core/scan.ts";
import { REPOSITORY_MESSAGES } from "../../messages/repository.ts";
import type { FileLocation, RepositoryScan } from "../../repository/scan_repository.ts";

const JSON_VERSION = 1;
const MAX_LISTED_PATHS = 10;

export interface ScanReport extends RepositoryScan {
  /** The number of findings that the baseline covers. */
  baselineCount: number;
  workingDirectory: string;
  language: Language;
}

export function formatTextReport(report: ScanReport): string[] {
  const { findings, skipped, exceptedCount, baselineCount, language } = report;
  const messages = REPOSITORY_MESSAGES[language];
  const formatPath = (file: FileLocation) => getDisplayPath(file, report);
  const findingLines = findings.map((finding) => {
    const { line, column, severity, rule, summary, evidence } = finding;
    const suffix = evidence === undefined || evidence === "***" ? "" : ` (${evidence})`;
    const description = `${rule}: ${summary[language]}${suffix}`;
    return `${formatPath(finding)}:${line}:${column}: ${severity} ${description}`;
  });
  const skippedLines = [...Map.groupBy(skipped, ({ reason }) => reason)].map(([reason, files]) =>
    messages.skipped(
      messages.skipReasons[reason],
      files.slice(0, MAX_LISTED_PATHS).map(formatPath),
      files.length - MAX_LISTED_PATHS,
    )
  );
  const denyCount = findings.filter(({ severity }) => severity === "deny").length;
  return [
    ...findingLines,
    ...findings.length > 0 ? [""] : [],
    ...skippedLines,
    ...exceptedCount > 0 ? [messages.excepted(exceptedCount)] : [],
    ...baselineCount > 0 ? [messages.inBaseline(baselineCount)] : [],
    messages.summary(report.scannedCount, denyCount, findings.length - denyCount),
  ];
}

export function createJsonReport(report: ScanReport): object {
  const { findings, skipped, language } = report;
  return {
    version: JSON_VERSION,
    verdict: getVerdict(findings),
    findings: findings.map((finding) => ({
      file: getDisplayPath(finding, report),
      line: finding.line,
      column: finding.column,
      rule_id: finding.rule,
      severity: finding.severity,
      category: finding.category,
      summary: finding.summary[language],
      advice: finding.advice?.[language],
      evidence: finding.evidence,
    })),
    skipped: skipped.map((file) => ({ file: getDisplayPath(file, report), reason: file.reason })),
    summary: {
      scanned_files: report.scannedCount,
      excepted: report.exceptedCount,
      in_baseline: report.baselineCount,
    },
  };
}

/** Returns the path relative to the working directory, or the absolute path if it is outside. */
function getDisplayPath({ root, path }: FileLocation, { workingDirectory }: ScanReport): string {
  const absolutePath = `${root}/${path}`;
  const relativePath = relative(workingDirectory, absolutePath) + (path.endsWith("/") ? "/" : "");
  return relativePath.startsWith("../") ? absolutePath : relativePath;
}
