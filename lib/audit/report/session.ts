import { isSingleRecordLine, type LineDecoder, parseRecord } from "../read/parse_record.ts";
import { AuditLogReader } from "../read/reader.ts";
import { type AuditRecord, getSessionId, type SecurityEvent } from "../record.ts";
import { groupSteps } from "./steps.ts";
import { groupTurns, type Turn } from "./turns.ts";

export interface RecordedSession {
  id: string;
  firstSeen: string;
  lastSeen: string;
  /** The modes of each category, in order of first use. */
  modes: Map<SecurityEvent["category"], Set<string>>;
  turns: Turn[];
  /** The number of unreadable lines, any of which may belong to this session. */
  damagedLines: number;
}

/** Returns the session id of the newest record that has one. */
export function findLastSessionId(directory: string): string | undefined {
  for (const readRecords of new AuditLogReader(directory).readNewestFirst(parseRecord)) {
    const id = readRecords.map(getSessionId).find((id) => id !== undefined);
    if (id !== undefined) return id;
  }
}

export function readSession(reader: AuditLogReader, id: string): RecordedSession | undefined {
  const quotedId = JSON.stringify(id);
  const session = { id, firstSeen: "", lastSeen: "", modes: new Map(), damagedLines: 0 };
  const decodeSessionRecord: LineDecoder<AuditRecord> = (line, damaged) => {
    if (isSingleRecordLine(line) && !line.includes(quotedId)) return undefined;
    const record = parseRecord(line, () => {
      session.damagedLines++;
      damaged();
    });
    return record && getSessionId(record) === id ? record : undefined;
  };

  function* readRecords(): Generator<AuditRecord> {
    for (const batch of reader.readOldestFirst(decodeSessionRecord)) {
      for (const record of batch) {
        updateSessionSummary(session, record);
        yield record;
      }
    }
  }

  const turns = groupTurns(groupSteps(readRecords()));
  return turns.length === 0 ? undefined : { ...session, turns };
}

function updateSessionSummary(session: Omit<RecordedSession, "turns">, record: AuditRecord): void {
  const { timestamp } = record;
  if (session.firstSeen === "" || timestamp < session.firstSeen) session.firstSeen = timestamp;
  if (timestamp > session.lastSeen) session.lastSeen = timestamp;
  if (record.kind !== "security" || record.details.request.mode === undefined) return;
  const modes = session.modes.get(record.category) ?? new Set();
  session.modes.set(record.category, modes.add(record.details.request.mode));
}
