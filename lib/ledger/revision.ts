import { BuiltinEngine } from "../engines/builtin.ts";
import { VERSION } from "../core/version.ts";
import { sha256 } from "./content/hash.ts";
import {
  compareEntries,
  createInventory,
  type InventoryEntry,
  isUnchanged,
} from "./content/inventory.ts";
import type { Skill } from "./resolve_skill.ts";
import { readHistory, type SkillHistory } from "./records/history.ts";
import type { Decision, SkillFinding, StoredRecord } from "./records/record.ts";
import { saveSnapshot } from "./records/snapshots.ts";
import {
  appendRecord,
  type LedgerWriter,
  type RecordDraft,
  registerSkill,
} from "./records/writer.ts";
import { scanFiles, SCANNER_NAMES, type ScannerName } from "./scan/scan.ts";

/** The result of a write to the ledger. */
export interface Revision {
  id: string;
  record: StoredRecord;
  /** False if the latest record was already up to date. */
  isChanged: boolean;
  isNewVersion: boolean;
  scannersRun: string[];
  /** The integrity error of the previous chain, if this record starts a new one. */
  integrityError?: string;
}

export interface ScanOptions {
  /** The built-in scanners to run again. One with no result for this content always runs. */
  scanners?: readonly ScannerName[];
  force?: boolean;
  decision?: Decision;
  /** The record whose certified findings still apply. The default is the latest. */
  baseRecord?: StoredRecord;
}

/** Scans the current content of `skill` and signs the result. */
export async function scanSkill(
  writer: LedgerWriter,
  skill: Skill,
  options: ScanOptions = {},
): Promise<Revision> {
  const history = await readOwnHistory(writer, skill);
  const files = await createInventory(skill.path);
  const draft = await createDraft(writer, skill, history, files, options.baseRecord);
  const scannersRun = await runBuiltinScanners(writer, draft, options);
  if (options.decision) draft.decision = options.decision;
  return signContent(writer, history, draft, scannersRun);
}

/** Signs the current content of `skill` with the `findings` of an external `scanner` added. */
export async function certifySkill(
  writer: LedgerWriter,
  skill: Skill,
  scanner: string,
  findings: SkillFinding[],
): Promise<Revision> {
  const history = await readOwnHistory(writer, skill);
  const draft = await createDraft(writer, skill, history, await createInventory(skill.path));
  const scannersRun = await runBuiltinScanners(writer, draft, { scanners: [] });
  setScan(draft, scanner, findings);
  return signContent(writer, history, draft, [...scannersRun, scanner]);
}

/** Stores a result of every built-in scanner in `draft`, and returns the scanners that ran. */
async function runBuiltinScanners(
  { store: { paths } }: LedgerWriter,
  draft: RecordDraft,
  { scanners = SCANNER_NAMES, force = false }: ScanOptions,
): Promise<ScannerName[]> {
  const dueScanners = SCANNER_NAMES.filter((scanner) => {
    const scan = draft.scans.find((scan) => scan.scanner === scanner);
    return !scan || (scanners.includes(scanner) && (force || scan.agentSec !== VERSION));
  });
  for (const scanner of dueScanners) {
    setScan(
      draft,
      scanner,
      await scanFiles(new BuiltinEngine({ paths }), draft.path, draft.files, scanner),
    );
  }
  return dueScanners;
}

/**
 * Returns the external scanners' findings in `record` that still apply to `files`. We cannot run
 * those scanners again, so a finding lapses only when the file that it names changes.
 */
function retainCertifiedScans(
  record: StoredRecord | undefined,
  files: InventoryEntry[],
): RecordDraft["scans"] {
  if (record === undefined) return [];
  const { modified, removed } = compareEntries(record.files, files);
  const changedPaths = new Set<string | undefined>([...modified, ...removed]);
  return record.scans
    .filter(({ scanner }) => !SCANNER_NAMES.some((name) => name === scanner))
    .map((scan) => ({
      ...scan,
      findings: scan.findings.filter(({ file }) => !changedPaths.has(file)),
    }))
    .filter(({ findings }) => findings.length > 0);
}

/** Signs a block, or clears the decision if `decision` is null. Neither approves any content. */
export async function setDecision(
  writer: LedgerWriter,
  skill: Skill,
  decision: Decision | null,
): Promise<Revision> {
  const history = await readOwnHistory(writer, skill);
  if (history.latest && history.integrityError === undefined) {
    const record = await appendRecord(writer, history, { ...history.latest, decision });
    return { id: history.id, record, isChanged: true, isNewVersion: false, scannersRun: [] };
  }
  if (decision === null) throw new Error("it has no intact record of its own; scan it first");
  // A directory that is unreadable or over the limits can still be blocked.
  const files = await createInventory(skill.path).catch(() => []);
  const draft = await createDraft(writer, skill, history, files);
  // Retained findings alone would count as a scan of this content once the block is cleared.
  if (draft.scans.length > 0) {
    await runBuiltinScanners(writer, draft, {}).catch(() => draft.scans = []);
  }
  return signContent(writer, history, { ...draft, decision }, []);
}

async function readOwnHistory({ store }: LedgerWriter, skill: Skill): Promise<SkillHistory> {
  const id = await sha256(skill.path);
  return store.hasHistory(id) ? readHistory(store, id) : { id };
}

/** Returns the latest record's state if `files` are unchanged, or else a new unscanned version. */
async function createDraft(
  { store }: LedgerWriter,
  { path, name, locations, historyId: managedAs }: Skill,
  { id, latest, integrityError }: SkillHistory,
  files: InventoryEntry[],
  baseRecord?: StoredRecord,
): Promise<RecordDraft> {
  const identity = {
    path,
    name,
    locations: [...new Set([...latest?.locations ?? [], ...locations])],
  };
  const intactRecord = integrityError === undefined ? latest : undefined;
  if (intactRecord && isUnchanged(compareEntries(intactRecord.files, files))) {
    return { ...intactRecord, ...identity, files };
  }
  // A block survives a move and an integrity error. An approval survives neither.
  const previousRecord = managedAs === undefined || managedAs === id
    ? latest
    : (await readHistory(store, managedAs)).latest;
  const keepsDecision = previousRecord?.decision?.action === "block" ||
    intactRecord?.decision?.action === "always_allow";
  return {
    ...identity,
    version: (latest?.version ?? 0) + 1,
    createdAt: new Date().toISOString(),
    files,
    scans: retainCertifiedScans(baseRecord ?? previousRecord, files),
    decision: keepsDecision ? previousRecord!.decision : null,
  };
}

/** Returns true if the permissions differ between two inventories of the same content. */
function hasModeChange(previousRecord: InventoryEntry[], after: InventoryEntry[]): boolean {
  return after.some(({ mode, directoryMode }, index) =>
    mode !== previousRecord[index].mode || directoryMode !== previousRecord[index].directoryMode
  );
}

function setScan(draft: RecordDraft, scanner: string, findings: SkillFinding[]): void {
  const others = draft.scans.filter((scan) => scan.scanner !== scanner);
  draft.scans = [...others, { scanner, agentSec: VERSION, findings }];
}

async function signContent(
  writer: LedgerWriter,
  history: SkillHistory,
  draft: RecordDraft,
  scannersRun: string[],
): Promise<Revision> {
  const { id, latest, integrityError } = history;
  registerSkill(writer, id, draft);
  await saveSnapshot(writer.store, id, draft.path, draft.files);
  const isNewVersion = draft.version !== latest?.version;
  const isChanged = isNewVersion || scannersRun.length > 0 || draft.decision !== latest.decision ||
    draft.locations.length > latest.locations.length || hasModeChange(latest.files, draft.files);
  const record = isChanged ? await appendRecord(writer, history, draft) : latest;
  return { id, record, isChanged, isNewVersion, scannersRun, integrityError };
}
