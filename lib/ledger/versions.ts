import { listAuthenticRecords } from "./records/history.ts";
import { formatVersionId, type StoredRecord } from "./records/record.ts";
import type { LedgerStore } from "./records/store.ts";

/** Returns the last authentic record of each version, newest first. */
export async function listVersions(store: LedgerStore, id: string): Promise<StoredRecord[]> {
  const records = await listAuthenticRecords(store, id);
  return records.filter((record, index) => record.version !== records[index - 1]?.version);
}

/** Returns the version that `versionArgument` names: `latest`, `v000002`, `v2` or `2`. */
export function selectVersion(
  versions: readonly StoredRecord[],
  versionArgument: string,
): StoredRecord {
  if (versions.length === 0) throw new Error("it has no authentic version");
  const word = versionArgument.trim().toLowerCase();
  const number = Number(/^v?(\d+)$/.exec(word)?.[1]);
  const found = word === "latest"
    ? versions[0]
    : versions.find(({ version }) => version === number);
  if (found) return found;
  throw new Error(`it has no such version; the latest is ${formatVersionId(versions[0])}`);
}
