import type { BuiltinEngine } from "../engines/builtin.ts";
import type { InventoryEntry } from "./content/inventory.ts";
import { SKILL_FILE } from "./discovery/skill_file.ts";
import type { SkillFinding } from "./records/record.ts";
import { isProse, isScriptOrProse } from "./scan/code.ts";
import { scanFiles, SCANNER_NAMES } from "./scan/scan.ts";

/** A hook timeout lets the skill load, so a scan inside a hook is bounded. */
export interface ScanLimits {
  maxFileCount: number;
  maxByteCount: number;
  /** Even a short snippet can use the shell scanner's entire work limit for one command. */
  maxSnippetCount: number;
}

export interface BoundedScan {
  findings: SkillFinding[];
  /** The number of files that were not scanned completely. */
  unscannedFileCount: number;
}

/** Scans as many of `entries` in `directory` as fit `limits`, until `signal` aborts. */
export async function scanWithinLimits(
  engine: BuiltinEngine,
  directory: string,
  entries: readonly InventoryEntry[],
  limits: ScanLimits,
  signal?: AbortSignal,
): Promise<BoundedScan> {
  const findings: SkillFinding[] = [];
  const budget = { remainingSnippets: limits.maxSnippetCount };
  let unscannedFileCount = entries.length;
  try {
    for (const entry of selectFiles(entries, limits)) {
      // Yields to the event loop, or neither the deadline nor another request could interrupt.
      await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      budget.remainingSnippets = Math.max(budget.remainingSnippets, 0);
      for (const scanner of SCANNER_NAMES) {
        findings.push(...await scanFiles(engine, directory, [entry], scanner, budget));
      }
      if (budget.remainingSnippets >= 0) unscannedFileCount--;
    }
  } catch {
    // An error must not lose the findings so far. The remaining files count as unscanned.
  }
  return { findings, unscannedFileCount };
}

/** Returns the files that fit the limits, those that are run or always loaded first. */
function selectFiles(
  entries: readonly InventoryEntry[],
  { maxFileCount, maxByteCount }: ScanLimits,
): InventoryEntry[] {
  const getRank = ({ path }: InventoryEntry) =>
    isProse(path) ? (path === SKILL_FILE ? 1 : 2) : isScriptOrProse(path) ? 0 : 3;
  // Reserved, so that other files cannot displace the one that is always loaded.
  const skillFile = entries.find(({ path, size = 0 }) =>
    path === SKILL_FILE && size <= maxByteCount
  );
  const selectedFiles = skillFile ? [skillFile] : [];
  let byteCount = skillFile?.size ?? 0;
  for (const entry of entries.toSorted((a, b) => getRank(a) - getRank(b))) {
    const size = entry.size ?? 0;
    if (entry === skillFile || selectedFiles.length === maxFileCount) continue;
    if (byteCount + size > maxByteCount) continue;
    byteCount += size;
    selectedFiles.push(entry);
  }
  // Scripts first, because one Markdown file can use up the snippets.
  return selectedFiles.sort((a, b) => getRank(a) - getRank(b));
}
