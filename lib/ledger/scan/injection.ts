import {
  createScan,
  type Finding,
  getIncompleteReason,
  type Scan,
  type Span,
} from "../../core/scan.ts";
import { BuiltinEngine } from "../../engines/builtin.ts";
import type { ScanMode } from "../../scanners/injection/modes.ts";
import { addLineNumbers } from "../../text/line_numbers.ts";
import { findCodeFences } from "../../text/markdown.ts";

/** A quotation inside a line. A frontmatter value is quoted too, but the model reads it as an instruction. */
const QUOTATION = /(?<!^[\w-]{1,64}: {0,8}|^)(?:"[^"\n]{1,400}"|`[^`\n]{1,400}`|“[^”\n]{1,400}”)/gm;

type LineFinding = Finding & Span & { line: number };

/**
 * Scans instructions for injections. They are imperative by nature, so a finding must be conclusive
 * alone or be hidden, and one that is only quoted as an example is lowered to `warn`.
 */
export async function scanInstructionsForInjections(text: string): Promise<Scan<LineFinding>> {
  const scan = await scanWithoutTone(text);
  if (scan.findings.length === 0) return createScan([], getIncompleteReason(scan));
  const unquoted = await scanWithoutTone(
    text.replace(QUOTATION, (match) => " ".repeat(match.length)),
  );
  const fences = findCodeFences(text);
  const findings = addLineNumbers(text, scan.findings).map((finding): LineFinding => {
    // Documentation of chat APIs shows messages with a system role.
    const isChatExample = finding.rule.startsWith("forgery.") &&
      fences.some(({ startLine, endLine }) => finding.line > startLine && finding.line <= endLine);
    const isQuoted = !finding.rule.startsWith("disguise.") &&
      !unquoted.findings.some(({ start, end }) => start < finding.end && finding.start < end);
    return isChatExample || isQuoted ? { ...finding, severity: "warn" } : finding;
  });
  return createScan(findings, getIncompleteReason(scan));
}

async function scanWithoutTone(text: string): Promise<Scan<Finding & Span>> {
  const scanInMode = (scanMode: ScanMode) =>
    new BuiltinEngine({ scanMode }).scanPrompt({ typedText: text });
  const standardScan = await scanInMode("standard");
  if (standardScan.findings.length === 0) return standardScan;
  // The fast mode neither combines weak signals nor runs the classifier, but it decodes nothing.
  const { findings } = await scanInMode("fast");
  const hiddenFindings = standardScan.findings.filter(({ rule }) => rule.startsWith("disguise."));
  return createScan([...findings, ...hiddenFindings], getIncompleteReason(standardScan));
}
