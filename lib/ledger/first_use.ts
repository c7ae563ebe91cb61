import type { Paths } from "../config/table.ts";
import { parseJsonObject } from "../core/json.ts";
import { getVerdict } from "../core/scan.ts";
import { VERSION } from "../core/version.ts";
import { BuiltinEngine } from "../engines/builtin.ts";
import { replacePrivateFile, tryOrUndefined } from "../platform/files.ts";
import type { LedgerAssessment } from "./assessment.ts";
import type { BoundedScan, ScanLimits } from "./bounded_scan.ts";
import { sha256 } from "./content/hash.ts";
import { createInventory } from "./content/inventory.ts";
import { SKILL_FILE } from "./discovery/skill_file.ts";
import { explainFirstUse } from "./explanation.ts";
import { LedgerStore } from "./records/store.ts";
import { SKILL_RULES } from "./scan/rules.ts";
import { applyExceptions } from "./verification.ts";

const LIMITS: ScanLimits = { maxFileCount: 1000, maxByteCount: 2 * 2 ** 20, maxSnippetCount: 2000 };
const CACHE_FORMAT = 1;
const MAX_CACHE_ENTRIES = 256;

/** Scans the unmanaged skill in `directory`, without making it managed. */
export async function assessFirstUse(
  paths: Paths,
  directory: string,
  signal: AbortSignal,
): Promise<LedgerAssessment> {
  const scan = await scanCached(new LedgerStore(paths), directory, signal);
  const { findings, suppressedFindings } = applyExceptions(
    paths,
    { path: directory },
    scan.findings,
  );
  const status = getVerdict(findings);
  return {
    status,
    riskLevel: status === "deny" ? "unapproved" : "none",
    findings,
    suppressedFindings,
    incompleteReason: scan.unscannedFileCount > 0
      ? `the first-use scan skipped ${scan.unscannedFileCount} of the skill's files`
      : undefined,
    metadata: { managed: "false" },
    explain: (redactText) => explainFirstUse(directory, findings, redactText),
  };
}

/** Returns the stored scan of this content by this release, or else scans and stores it. */
async function scanCached(
  store: LedgerStore,
  directory: string,
  signal: AbortSignal,
): Promise<BoundedScan> {
  const entries = await createInventory(directory).catch(() => undefined);
  // Otherwise padding a skill would keep it from being scanned.
  if (entries === undefined) return { findings: [SKILL_RULES.unreadable], unscannedFileCount: 0 };
  const path = `${store.scanCacheDirectory}/${await sha256(
    JSON.stringify([VERSION, entries]),
  )}.json`;
  const cached = parseJsonObject(store.readText(path) ?? "null");
  if (cached?.format === CACHE_FORMAT && Array.isArray(cached.findings)) {
    return { findings: cached.findings, unscannedFileCount: 0 };
  }
  const { scanWithinLimits } = await import("./bounded_scan.ts");
  const scan = await scanWithinLimits(
    new BuiltinEngine({ paths: store.paths }),
    directory,
    entries,
    LIMITS,
    signal,
  );
  const skillFile = entries.find((entry) => entry.path === SKILL_FILE);
  if ((skillFile?.size ?? 0) > LIMITS.maxByteCount) {
    scan.findings.push({ ...SKILL_RULES.oversized, file: SKILL_FILE });
  }
  if (scan.unscannedFileCount > 0) return scan;
  // A file's name is untrusted, and may contain a secret.
  const redacted = (await new BuiltinEngine().scanSensitive(scan.findings)).redact();
  tryOrUndefined(() => {
    replacePrivateFile(path, JSON.stringify({ format: CACHE_FORMAT, findings: redacted }));
    removeOldestFiles(store.scanCacheDirectory);
  });
  return scan;
}

function removeOldestFiles(directory: string): void {
  const paths = Array.from(Deno.readDirSync(directory), ({ name }) => `${directory}/${name}`);
  if (paths.length <= MAX_CACHE_ENTRIES) return;
  paths.map((path) => ({ path, time: Deno.statSync(path).mtime?.getTime() ?? 0 }))
    .sort((a, b) => b.time - a.time)
    .slice(MAX_CACHE_ENTRIES)
    .forEach(({ path }) => Deno.removeSync(path));
}
