import type { Localized } from "./localized.ts";

/** `deny` is a credential or irreversible harm; `warn` is any lesser finding. */
export type Severity = "warn" | "deny";
export type Verdict = "pass" | Severity;

/** What a rule found. A finding never holds scanned text, so it is safe to store and show. */
export interface Finding {
  rule: string;
  severity: Severity;
  summary: Localized;
  advice?: Localized;
  /** A masked excerpt of the value, too short to recover it from. */
  evidence?: string;
}

/** A range of the scanned text, in UTF-16 code units, end exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** An incomplete scan keeps what it found and is never reported as clean. */
export type Scan<F extends Finding = Finding> =
  | { status: "complete"; findings: F[] }
  | { status: "incomplete"; findings: F[]; reason: string };

/** Returns a scan of `findings`, which is incomplete if a reason is given. */
export function createScan<F extends Finding>(findings: F[], reason?: string): Scan<F> {
  return reason === undefined
    ? { status: "complete", findings }
    : { status: "incomplete", findings, reason };
}

export function getIncompleteReason(scan: Scan): string | undefined {
  return scan.status === "incomplete" ? scan.reason : undefined;
}

export function getVerdict(findings: readonly Pick<Finding, "severity">[]): Verdict {
  if (findings.length === 0) return "pass";
  return findings.some((finding) => finding.severity === "deny") ? "deny" : "warn";
}

export interface TypedFinding extends Finding {
  /** The type of value, which also names its placeholder. */
  type: string;
  /** True for a credential that only a name or its position identifies, as in `password=…`. */
  isNameOnly?: boolean;
  /** True for a typical fixture, such as `Password123!`. */
  isTestValue?: boolean;
}

export interface ValueScan {
  /** Returns the raw value behind `finding`, if the engine said where it is. */
  getValue(finding: TypedFinding): string | undefined;
}
