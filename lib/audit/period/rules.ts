import { dirname } from "pathe";
import { incrementCount } from "../counts.ts";
import type { RecordedFinding, SecurityEvent } from "../record.ts";
import type { RuleCount } from "../report/report.ts";
import { getOrCreate } from "./tally.ts";

/** Bounds the memory for one rule and scope. Arguments that first occur later are not counted. */
const MAX_CANDIDATES = 1000;
/** Text that redaction, escaping or truncation changed would not match as an exception. */
const ALTERED_TEXT = /\[REDACTED_|\\u[\da-f]{4}|\\[nrt]|…$/;
/** The kinds of exception, the narrowest first. A directory is the argument of `--path`. */
const CANDIDATE_KINDS = ["command", "path", "directory", "project"] as const;
type CandidateKind = (typeof CANDIDATE_KINDS)[number];

export interface SuggestedException {
  scope: "command" | "path" | "project";
  argument: string;
  /** The number of the rule's findings that the exception would have suppressed. */
  finding_count: number;
}

interface RuleTally extends RuleCount {
  candidates: Record<CandidateKind, Map<string, number>>;
}

/** Counts findings by rule, and by the exceptions that would have suppressed them. */
export class RuleCounter {
  readonly #tallies = new Map<string, RuleTally>();

  addFinding(
    { rule, severity, summary }: RecordedFinding,
    { category, details }: SecurityEvent,
  ): void {
    const tally = getOrCreate(this.#tallies, rule, () => ({
      rule,
      severity,
      summary,
      category,
      count: 0,
      candidates: { command: new Map(), path: new Map(), directory: new Map(), project: new Map() },
    }));
    tally.count++;
    if (severity === "deny") tally.severity = severity;
    // A skill is approved through the ledger, not through these scopes.
    if (category === "skill_ledger") return;
    const { subject, path, project } = details.request;
    const argumentsByKind = {
      command: category === "code_scan" && path === undefined ? subject : undefined,
      path,
      directory: path !== undefined && dirname(path).startsWith(`${project}/`)
        ? dirname(path)
        : undefined,
      project: project === "/" ? undefined : project,
    };
    for (const kind of CANDIDATE_KINDS) {
      const argument = argumentsByKind[kind];
      const counts = tally.candidates[kind];
      if (!argument || ALTERED_TEXT.test(argument)) continue;
      if (counts.size < MAX_CANDIDATES || counts.has(argument)) incrementCount(counts, argument);
    }
  }

  /** Returns the rules, the most frequent first. */
  listRules(): RuleCount[] {
    return Array.from(this.#tallies.values(), ({ candidates: _, ...rule }) => rule)
      .sort((first, second) => second.count - first.count);
  }

  /** Returns the narrowest exception that covers half of the findings of `rule`, or else the most. */
  suggestException(rule: string): SuggestedException | undefined {
    const { candidates, count } = this.#tallies.get(rule)!;
    const suggestions = CANDIDATE_KINDS.flatMap((kind) =>
      [...candidates[kind]].sort(([, first], [, second]) => second - first).slice(0, 1)
        .map(([argument, findingCount]): SuggestedException => (
          { scope: kind === "directory" ? "path" : kind, argument, finding_count: findingCount }
        ))
    );
    return suggestions.find(({ finding_count }) => finding_count * 2 >= count) ??
      suggestions.sort((first, second) => second.finding_count - first.finding_count)[0];
  }
}
