import { ORIGINAL_HOST_ID } from "../../core/host.ts";
import { truncateText } from "../../text/truncate.ts";
import { formatLocalTime } from "../local_time.ts";
import { DAY_MS } from "../log_files.ts";
import {
  isSingleRecordLine,
  type LineDecoder,
  OBSERVATION_PREFIX,
  parseRecord,
} from "../read/parse_record.ts";
import type { AuditLogReader } from "../read/reader.ts";
import { type AuditRecord, getSessionId, type SecurityEvent } from "../record.ts";
import type { RuleCount } from "../report/report.ts";
import { RuleCounter, type SuggestedException } from "./rules.ts";
import {
  type CheckCounts,
  COUNT_NAMES,
  countCheck,
  createCheckCounts,
  getOrCreate,
} from "./tally.ts";

const REPORT_VERSION = 1;
const MAX_NOISY_RULES = 5;
const MAX_PROMPT_LENGTH = 120;
const PROMPT_HOOK = '"hook":"before_agent_run"';

export interface SessionSummary extends CheckCounts {
  session_id: string;
  first_seen: string;
  last_seen: string;
  host: string;
  /** The working directory of the session's first check. Null in records of 0.1.0. */
  project: string | null;
  first_prompt: string | null;
}

type Group<Key> = Key & CheckCounts & { sessions: number };

export interface NoisyRule extends RuleCount {
  exception: (SuggestedException & { command: string }) | null;
}

/** The JSON output of `agent-sec report --since`. */
export interface PeriodReport {
  v: typeof REPORT_VERSION;
  since: string;
  until: string;
  totals: CheckCounts & { sessions: number; excused: number };
  /** By local date, from the first day with a check to the last. */
  days: (CheckCounts & { date: string })[];
  rules: RuleCount[];
  noisiest_rules: NoisyRule[];
  projects: Group<{ project: string | null }>[];
  hosts: Group<{ host: string }>[];
  /** Newest first. */
  sessions: SessionSummary[];
  damaged_lines: number;
}

interface PeriodRequest {
  /** Epoch milliseconds, inclusive. */
  since: number;
  /** Epoch milliseconds, exclusive. */
  until: number;
  formatAllowCommand(rule: string, scope: SuggestedException["scope"], argument: string): string;
}

/** Summarizes the agent sessions of a period in one pass. Memory grows with the sessions only. */
export function buildPeriodReport(reader: AuditLogReader, request: PeriodRequest): PeriodReport {
  const [since, until] = [request.since, request.until].map((time) => new Date(time).toISOString());
  const totals = { sessions: 0, ...createCheckCounts(), excused: 0 };
  const countsByDate = new Map<string, CheckCounts>();
  const sessionsById = new Map<string, SessionSummary>();
  const ruleCounter = new RuleCounter();
  let damagedLineCount = 0;

  const decodeLine: LineDecoder<AuditRecord> = (line, onDamage) => {
    // Of the observations only prompts are needed, and the rest are the longest lines.
    if (
      line.startsWith(OBSERVATION_PREFIX) && !line.includes(PROMPT_HOOK) && isSingleRecordLine(line)
    ) return undefined;
    return parseRecord(line, () => {
      damagedLineCount++;
      onDamage();
    });
  };

  function addCheck(check: SecurityEvent, session: SessionSummary): void {
    let findingCount = 0;
    for (const finding of check.details.result.findings) {
      if (finding.exception !== undefined) totals.excused++;
      else {
        findingCount++;
        ruleCounter.addFinding(finding, check);
      }
    }
    session.project ??= check.details.request.project ?? null;
    const date = formatLocalTime(check.timestamp).slice(0, 10);
    countCheck(getOrCreate(countsByDate, date, createCheckCounts), check, findingCount);
    countCheck(session, check, findingCount);
    countCheck(totals, check, findingCount);
  }

  for (const records of reader.readOldestFirst(decodeLine, request.since)) {
    for (const record of records) {
      const id = getSessionId(record);
      const { timestamp } = record;
      if (id === undefined || timestamp < since || timestamp >= until) continue;
      const session = getOrCreate(sessionsById, id, () => createSessionSummary(id, record));
      if (timestamp > session.last_seen) session.last_seen = timestamp;
      if (record.kind === "security") addCheck(record, session);
      else session.first_prompt ??= summarizePrompt(record.metrics.prompt);
    }
  }

  const sessions = [...sessionsById.values()].sort((first, second) =>
    first.first_seen < second.first_seen ? 1 : -1
  );
  const rules = ruleCounter.listRules();
  return {
    v: REPORT_VERSION,
    since,
    until,
    totals: { ...totals, sessions: sessions.length },
    days: listDays(countsByDate),
    rules,
    noisiest_rules: rules.filter(({ category }) => category !== "skill_ledger").slice(
      0,
      MAX_NOISY_RULES,
    ).map((rule) => {
      const suggestion = ruleCounter.suggestException(rule.rule);
      const command = suggestion &&
        request.formatAllowCommand(rule.rule, suggestion.scope, suggestion.argument);
      return { ...rule, exception: command ? { ...suggestion, command } : null };
    }),
    projects: groupSessions(sessions, "project"),
    hosts: groupSessions(sessions, "host"),
    sessions,
    damaged_lines: damagedLineCount,
  };
}

function createSessionSummary(id: string, { timestamp, host }: AuditRecord): SessionSummary {
  return {
    session_id: id,
    first_seen: timestamp,
    last_seen: timestamp,
    host: typeof host === "string" ? host : ORIGINAL_HOST_ID,
    project: null,
    first_prompt: null,
    ...createCheckCounts(),
  };
}

function summarizePrompt(prompt: unknown): string | null {
  if (typeof prompt !== "string") return null;
  return truncateText(prompt.replace(/\s+/g, " ").trim(), MAX_PROMPT_LENGTH);
}

/** Includes the days without checks, so that a trend shows its gaps. */
function listDays(countsByDate: Map<string, CheckCounts>): PeriodReport["days"] {
  const times = Array.from(countsByDate.keys(), Date.parse);
  const days: PeriodReport["days"] = [];
  for (let time = Math.min(...times), end = Math.max(...times); time <= end; time += DAY_MS) {
    const date = new Date(time).toISOString().slice(0, 10);
    days.push({ date, ...countsByDate.get(date) ?? createCheckCounts() });
  }
  return days;
}

/** Sums `sessions` by `field`, in descending order of findings and then of checks. */
function groupSessions<Field extends "project" | "host">(
  sessions: SessionSummary[],
  field: Field,
): Group<Pick<SessionSummary, Field>>[] {
  return Array.from(Map.groupBy(sessions, (session) => session[field]), ([key, members]) => {
    const counts = createCheckCounts();
    for (const member of members) for (const name of COUNT_NAMES) counts[name] += member[name];
    return { [field]: key, sessions: members.length, ...counts } as unknown as Group<
      Pick<SessionSummary, Field>
    >;
  }).sort((first, second) => second.findings - first.findings || second.checks - first.checks);
}
