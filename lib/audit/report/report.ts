import { type Action, getStrictestAction } from "../../core/action.ts";
import type { RecordedFinding, SecurityEvent } from "../record.ts";
import { incrementCount, sortCountsDescending } from "../counts.ts";
import { countVerdict, type VerdictCounts } from "../verdict_counts.ts";
import {
  listActiveFindings,
  listChecksWithOutcome,
  listOutcomes,
  type Outcome,
} from "./outcome.ts";
import type { RecordedSession } from "./session.ts";
import type { Step } from "./steps.ts";

const REPORT_VERSION = 1;

export interface RuleCount extends Pick<RecordedFinding, "rule" | "severity" | "summary"> {
  category: SecurityEvent["category"];
  /** The number of checks in which the rule matched. */
  count: number;
}

/** A step, with the results of those of its checks that have one outcome. */
export interface FlaggedStep {
  timestamp: string;
  turn: number;
  step: Step["kind"];
  tool_name?: string;
  subject?: string;
  path?: string;
  /** Whether a tool call ran; null if no result has been recorded yet. Absent for other steps. */
  ran?: boolean | null;
  /** The redacted text around each match. */
  excerpts: string[];
  action: Action;
  protect_action: Action;
  rules: string[];
  /** Why checks were incomplete. An unchecked step without a reason had no check at all. */
  incomplete: string[];
}

/** The JSON output of `agent-sec report`. */
export interface Report extends Record<Outcome, FlaggedStep[]> {
  v: typeof REPORT_VERSION;
  session_id: string;
  first_seen: string;
  last_seen: string;
  duration_seconds: number;
  turn_count: number;
  tool_call_count: number;
  tool_breakdown: Record<string, number>;
  modes: Record<string, string[]>;
  security_verdicts: VerdictCounts;
  finding_count: number;
  findings: RuleCount[];
  excused_count: number;
  /** The steps that are `blocked`, `masked` or `declined`. */
  stopped: FlaggedStep[];
  damaged_lines: number;
}

export function buildReport(session: RecordedSession): Report {
  const steps = session.turns.flatMap((turn) => turn.steps);
  const checks = steps.flatMap((step) => step.checks);
  const toolSteps = steps.filter((step) => step.kind === "tool");
  const toolCounts = new Map<string, number>();
  for (const call of toolSteps) incrementCount(toolCounts, call.tool ?? "unknown");
  const findings = countRules(checks);
  const flaggedSteps = session.turns
    .flatMap(({ number, steps }) =>
      steps.map((step) => ({ step, number, outcomes: listOutcomes(step) }))
    )
    .filter(({ outcomes }) => outcomes.length > 0);
  const listFlaggedSteps = (...selected: Outcome[]) =>
    flaggedSteps.filter(({ outcomes }) => outcomes.some((outcome) => selected.includes(outcome)))
      .map(({ step, number }) =>
        createFlaggedStep(step, number, listChecksWithOutcome(step, ...selected))
      );
  return {
    v: REPORT_VERSION,
    session_id: session.id,
    first_seen: session.firstSeen,
    last_seen: session.lastSeen,
    duration_seconds: (Date.parse(session.lastSeen) - Date.parse(session.firstSeen)) / 1000,
    turn_count: session.turns.at(-1)?.number ?? 0,
    tool_call_count: toolSteps.length,
    tool_breakdown: sortCountsDescending(toolCounts),
    modes: Object.fromEntries([...session.modes].map(([hook, modes]) => [hook, [...modes]])),
    security_verdicts: countVerdicts(steps),
    finding_count: findings.reduce((sum, { count }) => sum + count, 0),
    findings,
    excused_count: checks.flatMap((check) => check.details.result.findings)
      .filter((finding) => finding.exception !== undefined).length,
    stopped: listFlaggedSteps("blocked", "masked", "declined"),
    blocked: listFlaggedSteps("blocked"),
    masked: listFlaggedSteps("masked"),
    declined: listFlaggedSteps("declined"),
    pending: listFlaggedSteps("pending"),
    not_run: listFlaggedSteps("not_run"),
    approved: listFlaggedSteps("approved"),
    would_stop: listFlaggedSteps("would_stop"),
    noted: listFlaggedSteps("noted"),
    unchecked: listFlaggedSteps("unchecked"),
    damaged_lines: session.damagedLines,
  };
}

function countVerdicts(steps: Step[]): VerdictCounts {
  const counts: VerdictCounts = {};
  for (const { passed, checks } of steps) {
    for (const category of passed) countVerdict(counts, { category, verdict: "pass" });
    for (const check of checks) countVerdict(counts, check);
  }
  return counts;
}

/** Counts findings by rule, sorted by descending severity and then count. */
function countRules(checks: SecurityEvent[]): RuleCount[] {
  const rules = new Map<string, RuleCount>();
  for (const check of checks) {
    for (const { rule, severity, summary } of listActiveFindings(check)) {
      const entry = rules.get(rule) ??
        { rule, severity, summary, category: check.category, count: 0 };
      entry.count++;
      if (severity === "deny") entry.severity = severity;
      rules.set(rule, entry);
    }
  }
  const getSeverityRank = ({ severity }: RuleCount) => Number(severity === "deny");
  return [...rules.values()].sort((a, b) =>
    getSeverityRank(b) - getSeverityRank(a) || b.count - a.count
  );
}

function createFlaggedStep(step: Step, turn: number, checks: SecurityEvent[]): FlaggedStep {
  return {
    timestamp: step.timestamp,
    turn,
    step: step.kind,
    tool_name: step.tool,
    subject: getStepSubject(step),
    path: step.path,
    ran: step.kind === "tool" ? step.ran ?? null : undefined,
    excerpts: [
      ...new Set(checks.flatMap(listActiveFindings).flatMap(({ excerpt }) => excerpt ?? [])),
    ],
    action: getStrictestAction(checks.map((check) => check.action)),
    protect_action: getStrictestAction(checks.map((check) => check.protect_action)),
    rules: [...new Set(checks.flatMap(listActiveFindings).map((finding) => finding.rule))],
    incomplete: [...new Set(checks.flatMap((check) => check.details.result.incomplete ?? []))],
  };
}

/** Returns the text of `step`, or a check's subject if no observation was recorded. */
export function getStepSubject(step: Step): string | undefined {
  return step.text ?? step.checks.map((check) => check.details.request.subject).find(Boolean);
}
