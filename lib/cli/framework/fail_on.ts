import type { Verdict } from "../../core/scan.ts";

const THRESHOLDS = ["warn", "deny", "never"] as const;
export type FailureThreshold = (typeof THRESHOLDS)[number];

export const FAIL_ON_OPTION = {
  choices: THRESHOLDS,
  description: "Exit 1 on a finding of this severity or higher",
} as const;

/** Returns true if `verdict` is at least as severe as `threshold`. */
export function reachesThreshold(verdict: Verdict, threshold: FailureThreshold): boolean {
  return verdict !== "pass" && THRESHOLDS.indexOf(verdict) >= THRESHOLDS.indexOf(threshold);
}
