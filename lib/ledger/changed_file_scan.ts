import { BuiltinEngine } from "../engines/builtin.ts";
import type { Paths } from "../config/table.ts";
import { type BoundedScan, type ScanLimits, scanWithinLimits } from "./bounded_scan.ts";
import { listFindings, type SkillFinding } from "./records/record.ts";
import { applyExceptions, type FilteredFindings, type SkillVerification } from "./verification.ts";

const LIMITS: ScanLimits = { maxFileCount: 50, maxByteCount: 256 * 1024, maxSnippetCount: 16 };

export type ChangedFileScan = FilteredFindings & Pick<BoundedScan, "unscannedFileCount">;

/** Scans the changed files of a drifted skill, and returns the findings that `record` lacks. */
export async function scanChangedFiles(
  paths: Paths,
  { skill, record, drift }: SkillVerification,
): Promise<ChangedFileScan> {
  const changedPaths = new Set([...drift?.changes.added ?? [], ...drift?.changes.modified ?? []]);
  const changedFiles = drift?.files.filter(({ path }) => changedPaths.has(path)) ?? [];
  const { findings, unscannedFileCount } = await scanWithinLimits(
    new BuiltinEngine({ paths }),
    skill.path,
    changedFiles,
    LIMITS,
  );
  const getFindingKey = ({ rule, severity, file }: SkillFinding) => `${rule} ${severity} ${file}`;
  const knownKeys = new Set(listFindings(record).map(getFindingKey));
  const newFindings = findings.filter((finding) => !knownKeys.has(getFindingKey(finding)));
  return { ...applyExceptions(paths, skill, newFindings), unscannedFileCount };
}
