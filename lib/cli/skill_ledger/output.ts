import type { JsonObject } from "../../core/json.ts";
import type { Language } from "../../core/localized.ts";
import { CHANGE_KINDS, type InventoryChanges } from "../../ledger/content/inventory.ts";
import type { SkippedDirectory } from "../../ledger/discovery/lookup.ts";
import {
  formatVersionId,
  type SkillFinding,
  type StoredRecord,
} from "../../ledger/records/record.ts";
import type { Skill } from "../../ledger/resolve_skill.ts";
import type { FilteredFindings, SkillVerification } from "../../ledger/verification.ts";
import { LEDGER_MESSAGES, type LedgerMessages } from "../../messages/ledger.ts";

/** The result of a command, in both output formats. */
export interface Report {
  json: JsonObject;
  lines: string[];
  /** True if the exit code is 1 whatever `--fail-on` says. */
  isFailure?: boolean;
  /** The status of each skill, which `--fail-on` is compared with. */
  statuses?: SkillVerification["status"][];
}

export function getSkillFields({ path, name }: Skill): JsonObject {
  return { canonicalSkillDir: path, skillName: name };
}

export function getRecordFields(record: StoredRecord | undefined): JsonObject {
  return {
    versionId: record ? formatVersionId(record) : null,
    createdAt: record?.createdAt ?? null,
    updatedAt: record?.updatedAt ?? null,
    fileCount: record?.files.length ?? null,
    manifestHash: record ? `sha256:${record.hash}` : null,
    userDecision: record?.decision ?? null,
  };
}

export function getFindingFields(
  { findings, suppressedFindings }: FilteredFindings,
): JsonObject {
  const toJson = (
    { rule, severity, summary, file, line, exception }: SkillFinding & { exception?: string },
  ) => (
    { rule, level: severity, message: summary.en, file, line, exception }
  );
  return {
    findings: findings.map(toJson),
    ...suppressedFindings.length > 0 && { excused: suppressedFindings.map(toJson) },
  };
}

/** Formats a line such as `pass      notes  v000002 allow  /path/to/notes`. */
export function formatHeadline(
  status: string,
  { name, path }: Skill,
  record?: StoredRecord,
): string {
  const version = record &&
    [formatVersionId(record), record.decision?.action ?? ""].join(" ").trim();
  return [status.padEnd(9), name, version, path].filter(Boolean).join("  ");
}

export function formatFindingLines(
  { findings, suppressedFindings }: FilteredFindings,
  language: Language,
): string[] {
  const formatLine = (label: string, { rule, summary, file, line }: SkillFinding) => {
    const location = [file, line].filter(Boolean).join(":");
    return `  [${label}] ${location && `${location} `}${rule}: ${summary[language]}`;
  };
  const { suppressedLabel } = LEDGER_MESSAGES[language];
  return [
    ...findings.map((finding) => formatLine(finding.severity, finding)),
    ...suppressedFindings.map((finding) => formatLine(suppressedLabel, finding)),
  ];
}

export function formatChangeLines(
  changes: InventoryChanges | undefined,
  language: Language,
): string[] {
  const { changeKinds } = LEDGER_MESSAGES[language];
  return CHANGE_KINDS.flatMap((kind) =>
    (changes?.[kind] ?? []).map((path) => `  ${changeKinds[kind]} ${path}`)
  );
}

/** Merges the `reports` of several skills, and lists the `skipped` directories. */
export function combineReports(
  reports: Report[],
  skipped: SkippedDirectory[],
  messages: LedgerMessages,
): Report {
  const lines = [
    ...reports.flatMap((report) => report.lines),
    ...skipped.map(({ path, reason }) => messages.skipped(path, reason)),
  ];
  return {
    json: { results: reports.map((report) => report.json), skipped },
    lines: lines.length > 0 ? lines : [messages.noSkills],
    isFailure: reports.some((report) => report.isFailure),
    statuses: reports.flatMap((report) => report.statuses ?? []),
  };
}
