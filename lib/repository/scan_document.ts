import { basename } from "pathe";
import type { ProjectFiles } from "../core/project_files.ts";
import type { Finding, Span } from "../core/scan.ts";
import type { BuiltinEngine } from "../engines/builtin.ts";
import { scanInstructions } from "../ledger/scan/instructions.ts";
import type { SkillFinding } from "../ledger/records/record.ts";
import { scanSkillFile } from "../ledger/scan/scan.ts";
import type { Document, SkipReason } from "../sources/document.ts";
import { decodeDocument } from "../sources/document_text.ts";
import { addLineNumbers } from "../text/line_numbers.ts";
import { scanConfigurationFile, scanEnvironmentFile } from "./configuration.ts";
import type { FileRole } from "./file_roles.ts";
import { REPOSITORY_RULES } from "./rules.ts";

/** A finding in one file. `matchedText` can be a secret, so it must not be stored or shown. */
export interface DocumentFinding extends Finding {
  category: "credential" | "custom" | FileRole;
  type?: string;
  /** 1-based. The column counts UTF-16 code units. */
  line: number;
  column: number;
  matchedText: string;
  /** True if `matchedText` may be a password that a dictionary contains. */
  isNameOnly?: boolean;
  command?: string;
}

export interface DocumentScan {
  findings: DocumentFinding[];
  /** Why all or part of the file was not scanned. */
  skipReason?: SkipReason;
}

export interface DocumentScanContext {
  engine: BuiltinEngine;
  projectFiles: ProjectFiles;
}

type SpanFinding = Omit<DocumentFinding, "line" | "column" | "matchedText"> & Span;

/** Scans `document` for credentials and, if it has a `role`, for what it makes a host do. */
export async function scanDocument(
  document: Document,
  role: FileRole | undefined,
  { engine, projectFiles }: DocumentScanContext,
): Promise<DocumentScan> {
  const bytes = await document.readBytes();
  if (typeof bytes === "string") {
    const isUninspected = role !== undefined && bytes !== "ignored";
    return { findings: isUninspected ? [createUninspectedFinding(role)] : [], skipReason: bytes };
  }
  const isSkillLike = role === "skill" || role === "definition";
  const decoded = decodeDocument(bytes, role !== undefined && !isSkillLike);
  const text = decoded?.text ?? "";
  const sensitive = await engine.scanCredentials(text);
  const findings: SpanFinding[] = (document.isPublished ? sensitive.findings : []).map((
    finding,
  ) => ({
    ...finding,
    category: finding.category === "custom" ? "custom" : "credential",
    severity: finding.isTestValue ? "warn" : finding.severity,
  }));
  const roleFindings = role === "environment"
    ? scanEnvironmentFile(text, projectFiles)
    : role === "configuration"
    ? await scanConfigurationFile({ path: document.path, text }, projectFiles, engine)
    : [];
  const located = locateFindings(
    text,
    findings.concat(roleFindings.map((finding) => ({ ...finding, category: role! }))),
  );
  if (role === "instructions") {
    const scan = await scanInstructions(text, engine);
    located.push(...convertSkillFindings(scan.findings, text, role));
    if (scan.status === "incomplete") located.push(createUninspectedFinding(role));
  } else if (isSkillLike) {
    const entry = { path: basename(document.path), executable: document.isExecutable || undefined };
    const credentialRules = new Set(sensitive.findings.map(({ rule }) => rule));
    const skillFindings = (await scanSkillFile(engine, entry, bytes))
      .filter(({ rule }) => !credentialRules.has(rule));
    located.push(...convertSkillFindings(skillFindings, text, role));
  }
  if (decoded === undefined) return { findings: located, skipReason: "binary" };
  if (!decoded.isValid) {
    if (role !== undefined && !isSkillLike) located.push(createUninspectedFinding(role));
    return { findings: located, skipReason: "invalid-encoding" };
  }
  return {
    findings: located,
    skipReason: sensitive.status === "complete" ? undefined : "incomplete",
  };
}

/** Converts the findings of the skill scanners, which have a line but no column. */
function convertSkillFindings(
  findings: readonly SkillFinding[],
  text: string,
  category: FileRole,
): DocumentFinding[] {
  const lines = findings.length === 0 ? [] : text.split("\n");
  return findings.map(({ rule, severity, summary, line }) => {
    // A finding without a line is about the whole file.
    const matchedText = line === undefined ? text : lines[line - 1] ?? "";
    return { rule, severity, summary, category, line: line ?? 1, column: 1, matchedText };
  });
}

function locateFindings(text: string, findings: SpanFinding[]): DocumentFinding[] {
  let previous = { line: 1, lineStart: 0 };
  return addLineNumbers(text, findings).map(({ start, end, ...finding }) => {
    const { line } = finding;
    if (line !== previous.line) {
      previous = { line, lineStart: text.lastIndexOf("\n", start - 1) + 1 };
    }
    return {
      ...finding,
      column: start - previous.lineStart + 1,
      matchedText: text.slice(start, end),
    };
  });
}

function createUninspectedFinding(category: FileRole): DocumentFinding {
  return { ...REPOSITORY_RULES.uninspected, category, line: 1, column: 1, matchedText: "" };
}
