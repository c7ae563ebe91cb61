import { parseJsonObject } from "../../core/json.ts";
import { AUDIT_LOG_VERSION, type AuditRecord, type SecurityEvent } from "../record.ts";
import { isAuditRecord } from "./validate_record.ts";

/** Returns the item on `line`, if any. Calls `onDamage` if `line` is not one valid record. */
export type LineDecoder<Item> = (line: string, onDamage: () => void) => Item | undefined;

const RECORD_PREFIX = `{"v":${AUDIT_LOG_VERSION},"kind":"`;
export const OBSERVATION_PREFIX = `${RECORD_PREFIX}observation"`;
/** The number of partial writes on one line that are skipped in search of a complete record. */
const MAX_FRAGMENTS = 16;

/**
 * Returns the record on `line`. A writer can be killed just after a second writer has read the
 * file's last byte, and then the second one's record follows the partial one on the same line.
 */
export const parseRecord: LineDecoder<AuditRecord> = (line, onDamage) => {
  const value = parseJsonObject(line);
  if (isAuditRecord(value)) return value;
  if (line.trim() === "") return undefined;
  onDamage();
  for (let offset = 0, fragmentCount = 0; fragmentCount < MAX_FRAGMENTS; fragmentCount++) {
    offset = line.indexOf(RECORD_PREFIX, offset + 1);
    if (offset < 0) break;
    const suffixValue = parseJsonObject(line.slice(offset));
    if (isAuditRecord(suffixValue)) return suffixValue;
  }
  return undefined;
};

/** Like {@link parseRecord}, but skips observations without parsing them. */
export const parseSecurityEvent: LineDecoder<SecurityEvent> = (line, onDamage) => {
  if (line.startsWith(OBSERVATION_PREFIX) && isSingleRecordLine(line)) return undefined;
  const record = parseRecord(line, onDamage);
  return record?.kind === "security" ? record : undefined;
};

/** Returns true if `line` starts and ends like one record, so that a reader may skip it unparsed. */
export function isSingleRecordLine(line: string): boolean {
  return line.startsWith(RECORD_PREFIX) && line.endsWith("}}") && !line.includes(RECORD_PREFIX, 1);
}
