/**
 * What each step of a scan costs, in units of the time for one ordinary character. Counting these
 * bounds the time of a scan without a clock, so that load cannot change a verdict.
 */
export const WORK_COSTS = {
  character: 1,
  token: 1,
  matchStep: 1,
  irregularCharacter: 3,
  longWord: 15,
  escapeSequence: 14,
  verb: 25,
  misspelledWord: 40,
  passage: 40,
  encodedRun: 150,
  signal: 250,
  commandRequest: 300,
  command: 6000,
} as const;

/** 2 to 5 seconds of CPU time, which is enough for 20 MB of ordinary text. */
const MAX_WORK = 55_000_000;

/** The work that one scan has done. */
export class WorkBudget {
  spent = 0;
  /** True if part of the text was skipped. */
  wasExceeded = false;

  /** Returns true if more work may start. A caller that gets false must skip its work. */
  canContinue(): boolean {
    this.wasExceeded ||= this.spent > MAX_WORK;
    return !this.wasExceeded;
  }
}
