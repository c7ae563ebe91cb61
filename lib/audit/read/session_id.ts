import { getSessionId } from "../record.ts";
import { type LineDecoder, parseRecord } from "./parse_record.ts";
import { AuditLogReader } from "./reader.ts";

const MAX_LISTED_IDS = 3;

/**
 * Returns the one session id in the log in `directory` that starts with `prefix`. Returns `prefix`
 * itself if it is a whole id or matches none, and throws if it matches several.
 */
export function resolveSessionId(directory: string, prefix: string): string {
  if (prefix === "") return prefix;
  const quotedPrefix = JSON.stringify(prefix).slice(0, -1);
  const decodeSessionId: LineDecoder<string> = (line, onDamage) => {
    const record = line.includes(quotedPrefix) ? parseRecord(line, onDamage) : undefined;
    const id = record && getSessionId(record);
    return id?.startsWith(prefix) ? id : undefined;
  };
  const ids = new Set<string>();
  for (const batch of new AuditLogReader(directory).readNewestFirst(decodeSessionId)) {
    for (const id of batch) ids.add(id);
    if (ids.has(prefix)) return prefix;
  }
  const [firstId = prefix] = ids;
  if (ids.size <= 1) return firstId;
  const examples = [...ids].slice(0, MAX_LISTED_IDS).map((id) => JSON.stringify(id)).join(", ");
  throw new Error(`${ids.size} session ids start with that prefix, such as ${examples}`);
}
