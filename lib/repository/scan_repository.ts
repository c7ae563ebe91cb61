import type { Paths } from "../config/table.ts";
import type { Finding } from "../core/scan.ts";
import { applyExceptions } from "../policy/apply_exceptions.ts";
import type { Document, SkipReason } from "../sources/document.ts";
import { createApprovalCheck } from "./approved_skills.ts";
import { computeFingerprint } from "./baseline.ts";
import { createRoleClassifier } from "./file_roles.ts";
import { type DocumentFinding, type DocumentScanContext, scanDocument } from "./scan_document.ts";

/** A file's location, with credentials in its name redacted. */
export interface FileLocation {
  root: string;
  path: string;
}

/** A finding that holds no scanned text. */
export interface RepositoryFinding
  extends Finding, FileLocation, Pick<DocumentFinding, "category" | "line" | "column"> {
  fingerprint: string;
}

export interface RepositoryScan {
  findings: RepositoryFinding[];
  skipped: (FileLocation & { reason: SkipReason })[];
  scannedCount: number;
  /** The number of findings that exceptions or approved skill digests cover. */
  exceptedCount: number;
}

export interface RepositoryScanContext extends DocumentScanContext {
  paths: Paths;
  onProgress?(completedCount: number): void;
}

/** Scans `documents` one at a time, so that memory does not grow with their total size. */
export async function scanRepository(
  documents: readonly Document[],
  context: RepositoryScanContext,
): Promise<RepositoryScan> {
  const getRole = await createRoleClassifier(documents, context.projectFiles);
  const isApproved = createApprovalCheck(context.paths);
  const result: RepositoryScan = { findings: [], skipped: [], scannedCount: 0, exceptedCount: 0 };
  for (const [index, document] of documents.entries()) {
    context.onProgress?.(index);
    const scan = await scanDocument(document, getRole(document), context);
    const { skipReason } = scan;
    if (skipReason === undefined) result.scannedCount++;
    if (skipReason === undefined && scan.findings.length === 0) continue;
    const { root } = document;
    const path = (await context.engine.scanCredentials(document.path)).redact() as string;
    if (skipReason !== undefined) result.skipped.push({ root, path, reason: skipReason });
    if (scan.findings.length === 0) continue;
    // An approval is about what a skill does. A credential in it still leaks.
    const isSkillFinding = ({ category }: DocumentFinding) => category === "skill";
    const unapprovedFindings = scan.findings.some(isSkillFinding) && await isApproved(document)
      ? scan.findings.filter((finding) => !isSkillFinding(finding))
      : scan.findings;
    const { findings } = applyExceptions(
      context.paths,
      unapprovedFindings,
      ({ matchedText, command }) => (
        { value: matchedText, command, path: `${root}/${document.path}`, project: root }
      ),
    );
    result.exceptedCount += scan.findings.length - findings.length;
    for (const finding of findings) {
      const { rule, severity, summary, advice, evidence, category, line, column } = finding;
      const fingerprint = computeFingerprint(finding);
      const location = { root, path, line, column };
      result.findings.push({
        rule,
        severity,
        summary,
        advice,
        evidence,
        category,
        ...location,
        fingerprint,
      });
    }
  }
  return result;
}
