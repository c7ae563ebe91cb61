import type { Step } from "./steps.ts";

/** The steps from one user prompt to the next. */
export interface Turn {
  /** Starts at 1. Steps before the first prompt, such as the scan of the Memo, are in turn 0. */
  number: number;
  steps: Step[];
}

/**
 * Groups `steps` into turns. Run ids may be missing after a manual approval, or repeat after a
 * resume, so a prompt starts a turn. A new run id starts one if no prompt was recorded.
 */
export function groupTurns(steps: Step[]): Turn[] {
  const turns: Turn[] = [];
  const runs = new Set<string | undefined>([undefined]);
  let turn: Turn | undefined;
  let previous: Step | undefined;
  for (const step of steps) {
    const number = turn?.number ?? 0;
    const isUserPrompt = step.kind === "prompt" && !isBlockedReply(previous);
    const isNewRun = !runs.has(step.run) && runs.size > 1;
    const startsTurn = step.kind !== "other" && (isUserPrompt || isNewRun || number === 0);
    if (turn === undefined || startsTurn) {
      turn = { number: number + Number(startsTurn), steps: [] };
      turns.push(turn);
    }
    turn.steps.push(step);
    runs.add(step.run);
    if (step.kind !== "other") previous = step;
  }
  return turns;
}

/** Returns true for a blocked reply. The host sends the reason as a prompt within the same turn. */
function isBlockedReply(step: Step | undefined): boolean {
  return step?.kind === "reply" && step.checks.some((check) => check.action === "block");
}
